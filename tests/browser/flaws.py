"""Scripts that list what is wrong on a page, and a way to wait until it has settled."""

from pathlib import Path

TYPESETTING = (Path(__file__).parent / "typesetting.js").read_text(encoding="utf-8")
SLIDE = (Path(__file__).parent / "slide.js").read_text(encoding="utf-8")
NARROW = (Path(__file__).parent / "narrow.js").read_text(encoding="utf-8")


def once_settled(part, script, seconds):
    """The flaws, as soon as a frame is drawn with none, or when the time is up."""
    return part.evaluate(
        f"""async part => {{
          const flawsOf = ({script}), deadline = performance.now() + {1000 * seconds};
          let flaws;
          do {{
            await new Promise(requestAnimationFrame);
            await document.fonts.ready;
            flaws = flawsOf(part);
          }} while ((flaws.length || document.fonts.status != 'loaded') && performance.now() < deadline);
          return flaws;
        }}"""
    )
