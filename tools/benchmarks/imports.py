"""How long `import gapviz` takes beside `import numpy`, and what the first picture loads."""

import subprocess
import sys

CLOCKED = "import time; began = time.perf_counter(); import {}; print(time.perf_counter() - began)"
FIRST_PICTURE = """import sys, time
began = time.perf_counter()
import gapviz
picture = gapviz.gap_explorer.draw()
picture.start()
picture.still()
loaded = [name for name in ("pandas", "scipy", "sklearn", "sympy") if name in sys.modules]
print(f"The first picture: {time.perf_counter() - began:.2f} s. Heavy packages loaded: {loaded}")"""


def in_a_new_python(code: str) -> str:
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


def main() -> None:
    seconds: dict[str, list[float]] = {"numpy": [], "gapviz": []}
    for _ in range(7):
        for name, times in seconds.items():
            times.append(float(in_a_new_python(CLOCKED.format(name))))
    numpy, ours = map(min, seconds.values())
    print(f"import numpy: {1000 * numpy:.0f} ms. import gapviz: {1000 * ours:.0f} ms, ", end="")
    print(f"{ours / numpy:.2f} times that (target: 2).")
    print(in_a_new_python(FIRST_PICTURE))


if __name__ == "__main__":
    main()
