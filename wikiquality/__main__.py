from wikiquality.cli.main import main

main()
