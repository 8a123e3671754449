#pragma once

// Files of many games, with players and results. script_cases.h explains the readings.

#include "tests/client/formats/script_cases.h"

namespace tictactoe::formats {

inline constexpr Case kResultCases[] = {
    {"moves,result\na1,1-0\na1,0 - 1\na1,½-½\na1,*",
     "up1,0,0 =1 | up1,0,0 =2 | up1,0,0 draw | up1,0,0"},
    {"moves,result\na1,winner1st\na1,Player2Wins\na1,won by white\na1,X_WON\na1,Red lost",
     "up1,0,0 =1 | up1,0,0 =2 | up1,0,0 =2 | up1,0,0 =1 | up1,0,0 =2"},
    {"moves,result\na1,O resigned\na1,White wins by resignation\na1,\"X wins, O resigned\"",
     "up1,0,0 =1/resigned | up1,0,0 =2/resigned | up1,0,0 =1/resigned"},
    {"moves,result\na1,disqualified1st\na1,White on time\na1,Black timed out",
     "up1,0,0 =2/forfeit(disqualified1st) | up1,0,0 =2/time(White on time) | "
     "up1,0,0 =2/time(Black timed out)"},
    {"moves,result\na1,X did not win\na1,X won and O won", "up1,0,0 | up1,0,0 !1 !1"},
    {"moves,result\na1,resignation\na1,-1", "up1,0,0 | up1,0,0 !1 !1"},
    {"black,white,moves,winner\nred,red fox,a1,red fox\nred,bob,a1,Red\nant,bee,a1,bee resigned",
     "<red|red fox> up1,0,0 =2 | <red|bob> up1,0,0 =1 | <ant|bee> up1,0,0 =1/resigned"},
    {"player_1,player_2,moves,winner,state\n2,won,a1,2,won", "<2|won> up1,0,0 =2"},
    {"moves,winner,state\na1,0,drawn\na1,,aborted\na1,,..X..\na1,,finished",
     "up1,0,0 draw | up1,0,0 aborted | up1,0,0 | up1,0,0"},
    {"moves,winner,end_reason,note\na1,1,timeout,late\na1,2,forfeit,gone\na1,1,line,",
     "up1,0,0 =1/time(timeout: late) | up1,0,0 =2/forfeit(gone) | up1,0,0 =1/board"},
    {"moves,winner,result\na1,X,0-1\na1,O,1", "up1,0,0 =2 =1 | up1,0,0 =2 !2"},
    {"player,row,col,result\nX,0,0,\nO,,,O resigned", "0,0,1 =1/resigned"},
    {R"({"moves":["a1"],"summary":{"final":{"winner":"O"}}})", "up1,0,0 =2"},
    {R"({"moves":["a1"],"winner":{"name":"bee","color":"white"}})", "up1,0,0 =2"},
    {R"({"moves":["a1"],"result":{"black":0,"white":1}})", "up1,0,0 !1"},
    {R"({"moves":["a1"],"result":[0,1]})", "up1,0,0 !1"},
    {R"({"moves":["a1"],"labels":{"winner":"O","size":"9"}})", "up1,0,0"},
    {R"({"winner":"X","game":{"moves":["a1"]}})", "up1,0,0 =1"},
    {R"({"winner":"X","games":[{"moves":["a1"]},{"moves":[],"winner":"O"}]})", "up1,0,0 | =2"},
    {"{\"row\":0,\"col\":0}\n{\"result\":{\"winner\":\"O\",\"reason\":\"X resigned\"}}",
     "0,0,0 =2/resigned"},
    {"cell,reason\na1,corner\nb2,otherwise X wins", "up1,0,0 up2,1,0"},
    {"moves,winner,reason\na1,X,O missed the draw\na1,X,went off line", "up1,0,0 =1 | up1,0,0 =1"},
    {R"({"moves":["a1"],"prediction":{"winner":"O"}})", "up1,0,0 !1"},
    {R"({"moves":["a1"],"winner":"X","analysis":{"result":"draw"}})", "up1,0,0 =1"},
    {R"({"moves":[{"cell":"a1","score":3,"eval":{"result":"draw"}}]})", "up1,0,0"},
    {"moves,score\na1,0-1", "up1,0,0 !1"},
    {"moves,sieger\na1,O", "up1,0,0 !1"},
    {"Winner: O\nrow,col\n0,0", "0,0,0 !1"},
    {"p1_id,p2_id,moves,winner_id\n7,1,a1,1", "<7|1> up1,0,0 =2"},
    {"p1,p2,moves,winner\n2,7,a1,2\n2,7,a1,7", "<2|7> up1,0,0 =1 | <2|7> up1,0,0 =2"},
    {"p1,p2,moves,winner\na,b,,X\nTotal,,,1", "<a|b> =1"},
    {"a1 b2 0-1", "up1,0,0 up2,1,0 ?=2"},
};

inline constexpr Case kPlayerCases[] = {
    {"players \"Zo\\303\\253\" \"b \\\"c\\\"\"\ndate 2026-05-01\n0 0",
     "<Zoë|b \"c\"> @2026-05-01 0,0,0"},
    {"0 0\nplayers \"a\" \"b\"", "f:2: players comes after a move"},
    {"player1,player2,player1_symbol,moves\nada,bob,O,a1", "<bob|ada> up1,0,0"},
    {"player1,player2,black,moves\nada,bob,bob,a1", "<bob|ada> up1,0,0"},
    {"player1,player2,player,symbol,cell\nada,bob,bob,X,a1", "<bob|ada> up1,0,1"},
    {"first_player,second_player,moves\nada,bob,a1", "<ada|bob> up1,0,0"},
    {R"({"first_player":"O","moves":[]})", "o-first"},
    {"players ada bob", "f:1: each of the two names needs quotes"},
    {"date,x,o,moves\n1 May,ada,bob,a1", "<ada|bob> @1 May up1,0,0"},
    {"black,white,moves\n\"“a”\u00A0\u200D\",\" b\r\"\"\",a1", "<“a”\u00A0\u200D| b\r\"> up1,0,0"},
    {"black,white,moves\n'=1+1,'tis,a1\n''@,#1,a1", "<=1+1|'tis> up1,0,0 | <'@|#1> up1,0,0"},
    {"game,player,row,col\n1,ada,0,0\n1,bob,0,1\n2,bob,0,0\n2,ada,0,1",
     "<ada|bob> 0,0,1 0,1,2 | <bob|ada> 0,0,1 0,1,2 !1"},
    {"black,white,player,cell\nada,bob,bob,a1", "<ada|bob> up1,0,2"},
    {R"({"players":["ada","bob"],"moves":[]})", "<ada|bob>"},
    {R"({"players":{"O":"ada","X":"bob"},"clock_left":{"black":3},"moves":[]})", "<bob|ada>"},
    {R"({"players":[{"name":"ada","color":"white"},{"name":"bob"}],"moves":[]})", "<bob|ada>"},
    {R"({"info":{"timestamp":"2026","black_player":{"model":"m","provider":"p"}},"moves":[]})",
     "<m|> @2026"},
    {R"({"black":"[\"TicTacToe\",\"move\"]","moves":[]})", R"(<["TicTacToe","move"]|>)"},
    {"black,white,moves\nTicTacToe(3),t.move(0),a1", "<TicTacToe(3)|t.move(0)> up1,0,0"},
};

inline constexpr Case kManyGameCases[] = {
    {"a1 b1 a2 b2 a3\nc1 b3 c2",
     "up1,0,0 up1,1,0 up2,0,0 up2,1,0 up3,0,0 | up1,2,0 up3,1,0 up2,2,0"},
    {"size 9\na1 b1 c1 1-0\na1 d1 e1",
     "9x9 up1,0,0 up1,1,0 up1,2,0 ?=1 | 9x9 up1,0,0 up1,3,0 up1,4,0"},
    {"0,0 0,1 1,0\n0,1 0,0 2,2", "0,0,0 0,1,0 1,0,0 | 0,1,0 0,0,0 2,2,0"},
    // One game that has been wrapped, and then has a mistake.
    {"a1 b1 c1\nb2 a2 a1", "up1,0,0 up1,1,0 up1,2,0 up2,1,0 up2,0,0 up1,0,0"},
    {"a1 b1 c1\nundo 3\na1 b1 c1", "up1,0,0 up1,1,0 up1,2,0 undo3 up1,0,0 up1,1,0 up1,2,0"},
    {"a1 b1 a2 b2 a3\nb3", "up1,0,0 up1,1,0 up2,0,0 up2,1,0 up3,0,0 up3,1,0"},
    {"gravity\n445\n---\n0 1", "gravity drop0,3,0 drop0,3,0 drop0,4,0 | 0,1,0"},
    {"action,moves\n4,2\n0,2", "1,1,0 0,0,0"},
    {"a1 b1 1-0\nc1\nc2 0-1", "up1,0,0 up1,1,0 ?=1 | up1,2,0 up2,2,0 ?=2"},
    {"1. a1 b1 2. c1\n1. a2 b2 2. a3", "up1,0,0 up1,1,0 up1,2,0 | up2,0,0 up2,1,0 up3,0,0"},
    {"game,ply,cell,black\n1,1,a1,5:00\n1,2,a2,4:55", "<5:00|> up1,0,0 up2,0,0 !1"},
    {"date,game,cell\n2026-01-01,1,a1\n2026-01-02,1,a2", "@2026-01-01 up1,0,0 up2,0,0 !1"},
    {R"({"black":"a"} {"cell":"a1"} {"winner":"O","reason":"resign"} {"black":"a"} {"cell":"a2"})",
     "<a|> up1,0,0 =2/resigned | <a|> up2,0,0"},
    {"game,ply,cell\n1,1,a1\n1,2,a2\n1,1,b1\n1,2,b2", "up1,0,0 up2,0,0 | up1,1,0 up2,1,0"},
    {"game,ply,cell\n1,1,a1\n2,1,a2\n1,1,b1", "up1,0,0 | up2,0,0 | up1,1,0"},
    {"game,turn,mark,cell\n1,1,X,a1\n2,1,X,a2\n1,1,O,b1", "up1,0,1 up1,1,2 | up2,0,1"},
    {"game,p1,p2,cell\n1,a,b,a1\n,,,a2\n1,a,c,a3", "<a|b> up1,0,0 up2,0,0 | <a|c> up3,0,0"},
    {"game_type,moves\nConnect 4,1\ntic-tac-toe,a1", "6x7 win4 gravity drop0,0,0 | 3x3 up1,0,0"},
    {R"({"one":[{"row":0,"col":0}],"two":[{"row":1,"col":1}]})", "0,0,0 | 1,1,0"},
    {R"({"id":1,"plays":[{"row":0,"col":0}],"line":[{"row":1,"col":1}]})",
     R"(f:1: "plays" and "line" could each be the moves; pass --columns moves=NAME)"},
    {"game,row,col\n1,3,1\n2,1,3", "3,1,0 | 1,3,0 !2"},
};

inline constexpr Case kCellCases[] = {
    {R"({"moves":[0,5,7]})", "0,0,0 1,2,0 2,1,0"},
    {R"({"rows":2,"cols":4,"moves":[{"action":5}]})", "2x4 1,1,0"},
    {R"({"game":"connect-four","moves":[0,6]})", "6x7 win4 gravity drop0,0,0 drop0,6,0"},
    {"player,move\nO,4\nX,0", "1,1,2 0,0,1"},
    {"0 4 8 2",
     "f:1: \"0 4 8 2\" has too many values for a move: row, col, player; for a game a line"},
    {"moves,winner\n0 4 8 2,\n0 4,", "0,0,0 1,1,0 2,2,0 0,2,0 | 0,0,0 1,1,0"},
    {"game,moves\nconnect-four,\"[3, 0]\"", "6x7 win4 gravity drop0,3,0 drop0,0,0"},
    {"row,col,action\n,,start\n0,0,move", "0,0,0"},
    {"cell\na1\nresign", "f:3: \"resign\" is not a cell"},
    {"cell\n5\n9", "1,2,0 3,0,0 !3"},
    {"move,zeile,spalte\n1,0,0\n2,0,1",
     "f:1: no column is known to hold the moves; pass --columns"},
    {"column,row\nH,8\nb,2", "up8,7,0 up2,1,0"},
    {"gravity,col\ntrue,D", "gravity drop0,3,0"},
    {R"({"moves":["h8 i9", "a1"]})", "f:1: \"h8 i9\" is not one move"},
    {"row,col,valid\n0,0,yes\n0,0,no", "0,0,0 0,0,0 !1"},
};

inline constexpr Case kSolverCases[] = {
    {"5 1\n334 0", "drop0,4,0 | drop0,2,0 drop0,2,0 drop0,3,0"},
    {"26 -1\n7", "drop0,1,0 drop0,5,0 | drop0,6,0"},
};

inline constexpr Case kMoreSgfCases[] = {
    {"(;PB[a\\]b]PW[ Zoë\u200C ]DT[2026-05-01]RE[B+Time]GC[late])",
     "<a]b|Zoë\u200C> @2026-05-01 ?=1/time(B+Time: late)"},
    {"(;RE[White])(;RE[Void])(;RE[?])(;PB[ant]RE[ant won])(;RE[jigo])",
     "?=2 | ?aborted |  | <ant|> ?=1 |  !1"},
    {"(;AB[aa:ba]AW[ac:bc]PL[W])", "2,0,2 0,0,1 2,1,2 0,1,1"},
    {"(;AW[aa];B[bb])", "0,0,2 1,1,1"},
    {"(;AB[aa]PL[B])", "f:1: the stones that are set up, 1 black and 0 white, can't"},
    // In each, the second byte of the last letter is a backslash or a bracket.
    {"(;CA[Shift_JIS]PB[\x95\x5C];B[aa]C[\x83\x5D];W[bb])", "<表|> 0,0,1 1,1,2"},
    {"(;CA[GBK]PB[\x81\x5C];B[aa])", "<乗|> 0,0,1"},
    {"(;CA[ISO-8859-1]PB[Zo\xEB])", "<Zoë|>"},
    {"\xEF\xBB\xBF(;CA[Shift_JIS]PB[表])", "<表|>"},
    {"(;B[aa]C[\x95\x5C];W[bb])", "0,0,1 !1"},
    {"(;CA[runes]C[\xEB])", "f:1: the character set \"runes\" is not known"},
    {"(;CA[GBK]C[\x81\x5C])\n(;CA[UTF-8])", "f:2: this game is in \"UTF-8\" and an earlier"},
};

inline constexpr Case kPgnCases[] = {
    {"[Date \"????.??.??\"]\n[Black \"a \\\"b\\\"\"][White \"c\"]\n[Result \"0-1\"]\n\n1. a1 b2 "
     "2.\nc3 "
     "{a\nremark} 0-1\n[Result \"*\"]\n1.a2 *",
     "<a \"b\"|c> up1,0,0 up2,1,0 up3,2,0 ?=2 | up2,0,0"},
    {"[Black \"a\"]\n[Result \"1-0\"]\n[Termination \"Time forfeit\"]\n[Black \"b\"]",
     "<a|> ?=1/time(Time forfeit) | <b|>"},
    {"[Result \"1-0\"]\n1. a1 0-1", "up1,0,0 =2 ?=1 !2"},
    {"[Event \"?\"]\n1. a1 b1 2. c1 white 3. -- d1", "up1,0,0 up1,1,0 up1,2,0 up1,3,0 !1"},
    {"[Event \"?\"]\n1. a1 (1. b1 (c1)) b2 ; c3 was better", "up1,0,0 up2,1,0"},
    {"[Event \"?\"]\n\n1. e4 Nf6", "f:3: "},
    {"[Event \"?\"]\n1. a1 {and", "f:2: a comment or a variation has no closing"},
};

inline constexpr Case kImportCases[] = {
    {"Piskvorky 9x9\n1,1\n2,2\na.zip\nb.zip\n-1\n1,Freestyle",
     "9x9 win5 x-first <b.zip|a.zip> 0,0,1 1,1,2 ?=2"},
    {"Piskvorky 9x9\n1,1\nBlack\nWhite\n-1\n0,Freestyle", "9x9 win5 x-first 0,0,1"},
    {"black,white,moves\nZo\xEB,b,a1", "f:2: \"Zo\uFFFD\" is not UTF-8"},
    {"black,white,moves\nZo\uFFFD,b,a1", "<Zo\uFFFD|b> up1,0,0"},
    {"row,col", " !1"},
    {"game,row,col\n1,3,1\n2,1,3", "f:2: this move is just off the board, so the file seems"},
    {"game,row,col\n1,3,1\n2,1,3\n3,0,-1", "f:2: this move is just off the board"},
    {"game,row,col\n1,3,7\n2,8,3", "3,7,0 | 8,3,0"},
    {"game,row,col\n1,3,0\n2,0,3", "3,0,0 | 0,3,0"},
    {"cell\n5\n9", "f:3: this move is just off the board"},
};

}  // namespace tictactoe::formats
