from gapcourse.cli import main

main()
