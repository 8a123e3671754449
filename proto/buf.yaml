version: v2
lint:
  use: [STANDARD]
  # Code that is generated from game_service.proto gives the types of game.proto too.
  except: [IMPORT_NO_PUBLIC]
breaking:
  # An enum may move between the files, but not go.
  use: [FILE, PACKAGE_ENUM_NO_DELETE]
  except: [ENUM_NO_DELETE]
