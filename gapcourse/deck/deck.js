// A JupyterLab extension that fits jupyterlab-deck for a lecture with a clicker. It needs no build:
// this file is what JupyterLab loads, and each job has a module beside it.
(() => {
  const HERE = document.currentScript.src;
  const own = (name) => import(new URL(`${name}.js`, HERE));
  let sharedModules;

  async function shared(name) {
    const [provider] = Object.values(sharedModules[name]);
    return (await provider.get())();
  }

  async function plugin() {
    const { ISettingRegistry } = await shared("@jupyterlab/settingregistry");
    const { ILatexTypesetter } = await shared("@jupyterlab/rendermime");
    const { NotebookActions } = await shared("@jupyterlab/notebook");
    const [lab, keys, place, views, layout, formulas] = await Promise.all(
      ["lab", "keys", "place", "views", "layout", "formulas"].map(own),
    );

    async function activate(app, registry, typesetter) {
      const href = new URL("deck.css", HERE);
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
      typesetter?.mathDocument?.().then(formulas.breakOnlyBetweenTerms);
      lab.connect(app, NotebookActions);
      keys.listenForKeys();
      views.countClicks();
      layout.layOutSlides();
      await place.keepPlace(registry);
    }

    const tokens = { requires: [ISettingRegistry], optional: [ILatexTypesetter] };
    return { id: "gapviz-deck:plugin", ...tokens, autoStart: true, activate };
  }

  // The two functions of a webpack container, which is what JupyterLab takes an extension to be.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["gapviz-deck"] = {
    init(modules) {
      sharedModules = modules;
    },
    async get() {
      const loaded = await plugin();
      return () => loaded;
    },
  };
})();
