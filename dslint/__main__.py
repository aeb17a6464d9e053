from dslint.shells.cli import main

main()
