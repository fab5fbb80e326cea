from semdb.cli.main import main

main()
