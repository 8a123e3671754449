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

interface Offer {
  player: number
  kind: 'OFFER_KIND_DRAW' | 'OFFER_KIND_TAKE_BACK'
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
  offer?: Offer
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
  playTime?: string
}

type Outcome = 'OUTCOME_UNSPECIFIED' | 'OUTCOME_WIN' | 'OUTCOME_DRAW' | 'OUTCOME_LOSS'

interface ReviewedMove {
  moveNumber: number
  player: number
  cell: Cell
  before: Outcome
  after: Outcome
  better?: Cell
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
  Offer: { status: GameStatus }
  AnswerOffer: { status: GameStatus }
  SuggestMove: { cell: Cell; outcome: Outcome }
  ReviewGame: { moves: ReviewedMove[] }
  WatchGame: { moves: PlayedMove[]; status: GameStatus }
  ListGames: { games: Game[]; nextPageToken: string }
  GetStandings: { standings: Standing[] }
}
