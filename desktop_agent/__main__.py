from desktop_agent.cli.main import main

main()
