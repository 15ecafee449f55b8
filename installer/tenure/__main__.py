from tenure.main import main

main()
