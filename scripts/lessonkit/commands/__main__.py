from lessonkit.commands import main

raise SystemExit(main())
