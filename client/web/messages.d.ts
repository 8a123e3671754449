// What the page uses of proto/tictactoe/v1/, as JSON. Durations read like "1.5s".

interface Cell {
  row: number
  col: number
}

interface Clock {
  perMove?: string
  total?: string
  increment?: string
  startDelay?: string
  outageGrace?: string
  untimedFirstMove?: boolean
}

interface Rules {
  rows: number
  cols: number
  winLength: number
  exactLength?: boolean
  gravity?: boolean
  renju?: boolean
  illegalMoveLoses?: boolean
  turnOrder?: string
  opening?: Cell[]
  clock?: Clock
}

interface GameStatus {
  winner: number
  endReason: string
  nextPlayer: number
  moveCount: number
  takenBack: number
  winningLine?: { first: Cell; last: Cell }
  turnDeadline?: string
  timeLeft: string[]
  note: string
}

interface Bot {
  player: number
  level: string
}

interface Game {
  gameId: string
  rules: Rules
  status: GameStatus
  labels: Record<string, string>
  players: string[]
  bots: Bot[]
  createTime: string
}

interface Mark extends Cell {
  player: number
}

interface PlayedMove extends Mark {
  moveNumber: number
  takesBack: boolean
}

interface Standing {
  player: string
  wins: number
  draws: number
  losses: number
}

interface Responses {
  CreateGame: { game: Game }
  GetGame: { game: Game }
  Move: { status: GameStatus }
  TakeBack: { status: GameStatus }
  Resign: { status: GameStatus }
  SuggestMove: { cell: Cell }
  WatchGame: { moves: PlayedMove[]; status: GameStatus }
  ListGames: { games: Game[]; nextPageToken: string }
  WatchGames: { games: Game[]; cursor: string }
  GetStandings: { standings: Standing[] }
}
