"""How long the checker takes over each chapter's proofs, `what_if` included."""

import time

from tools.notebooks import CHAPTERS, run_proof_cells


def main() -> None:
    total = 0.0
    for path in CHAPTERS:
        began = time.perf_counter()
        run_proof_cells(path, skip={"exercise"})
        seconds = time.perf_counter() - began
        total += seconds
        print(f"{path.name}: {seconds:.2f} s")
    print(f"all the proofs: {total:.1f} s")


if __name__ == "__main__":
    main()
