#pragma once

// Files as other programs and people write them. script_cases.h explains the readings.

#include "tests/client/formats/script_cases.h"

namespace tictactoe::formats {

inline constexpr Case kWrittenMoveCases[] = {
    {"h8 I9, j10\nk1l2-m3", "up8,7,0 up9,8,0 up10,9,0 up1,10,0 up2,11,0 up3,12,0"},
    {"1. h8 i9 2.j10 k1\n3) a1 b2 4) c3",
     "up8,7,0 up9,8,0 up10,9,0 up1,10,0 up1,0,0 up2,1,0 up3,2,0"},
    {"X 0 1\nWhite: (2, 2)\nPlayer 1 plays at 1,1\no,1,0", "0,1,1 2,2,2 1,1,1 1,0,2"},
    {"O h8 X i9\nx1 O o2 X", "up8,7,2 up9,8,1 up1,23,2 up2,14,1"},
    {"  1. X (0, 1) -> 0\n  2. O (1, 1) -> 2", "0,1,1 =0 1,1,2 =2"},
    {"Move 1: 1 1\n2) 0 2\n3 X 2 2\n4: h8", "1,1,0 0,2,0 2,2,1 up8,7,0"},
    {"(0,1) (1,1), [2,2,X]\n[0][2]\n0:1:2", "0,1,0 1,1,0 2,2,1 0,2,0 0,1,2"},
    {"1. 0 0\n3. 1 1", "0,0,0 1,1,0 !2"},
    {"2. 0 0\n1. 1 1", "f:2: move 1 follows move 2"},
    {"2. 0 0\n---\n1. 1 1", "0,0,0 | 1,1,0"},
    {"X 0 0 O", "f:1: the move names both players"},
    {"h8 soon", "f:1: \"soon\" is neither a cell"},
    {"h8i", "f:1: \"i\" is not a cell"},
    {"0 0 -> 7", "f:1: winner \"7\""},
    {"3344", "f:1: \"3344\" is not a move; if it is a string of columns, pass --game connect-four"},
    {"size 6x7\ngravity\n12\n7", "6x7 gravity drop0,0,0 drop0,1,0 | 6x7 gravity drop0,6,0"},
    {"# Rules\n\nFill a row, column, or diagonal.\nEach row, col, or both.",
     "f:3: the file holds no game"},
    {"def move(self, row, col, player):\n  pass", "f:1: the file holds no game"},
};

inline constexpr Case kColumnCases[] = {
    {"Colour,row,col\nWhite,0,1\nblack,1,1", "0,1,2 1,1,1"},
    {"player_id;Move Row;move_column\n2;0;1", "0,1,2"},
    {"player,symbol,y,x\nada,O,0,1", "<|ada> 0,1,2"},
    {"turn,row,col\n2,0,0\n1,0,1\n2,0,2", "0,0,2 0,1,1 0,2,2"},
    {"who,row,col\nada,0,1", "<ada|> 0,1,1 !1"},
    {"player_id,row,col\n1,0,0\n0,0,1\n1,0,2",
     "f:3: player \"0\" is not 1, 2, X or O; if the sides take turns from X, pass --columns "
     "player="},
    {"Spieler,row,col\nO,0,1", "0,1,0 !1"},
    {"mark,row,col\nX,0,0\nO,0,1\nX,0,2\n0,1,1", "f:5: player \"0\""},
    {"mark,colour,row,col\nX,white,0,1", "0,1,1 !1"},
    {"row,col,x,y\n0,1,250,80", "0,1,0 !1 !1"},
    {"game,row,col\na,0,0\nb,1,1\n,1,2\na,2,2\ngame,row,col\nb,0,0",
     "0,0,0 2,2,0 | 1,1,0 1,2,0 0,0,0 !5"},
    {"Move #,row,col\n10,0,0\n9,1,1", "1,1,0 0,0,0"},
    {"game,ply,row,col\n2,2,0,0\n2,1,0,1\n1,1,0,2", "0,1,0 0,0,0 | 0,2,0"},
    {"turn,row,col\n1,0,0\n1,0,1\n2,0,2", "0,0,0 0,1,0 0,2,0"},
    {"move,row,col\n1,0,0\n3,0,1", "0,0,0 0,1,0 !3"},
    {"step,row,col\n1,0,0\n2,0,1\n1,0,2", "f:4: move \"1\" comes twice"},
    {"move,row,col\n,0,0\n2,0,1\n1,0,2", "f:2: the move number is missing"},
    {"time,row,col\n10:02,0,0\n10:01,0,1", "0,0,0 0,1,0 !1"},
    {"id,time,row,col\n9,10:01,0,0\n10,10:02,0,1", "0,0,0 0,1,0"},
    {"round,row,col\n1,0,0\n2,0,1", "0,0,0 0,1,0 !1"},
    {"row,col,winner\n0,0,0\n0,1,\n0,2,X", "0,0,0 =0 0,1,0 0,2,0 =1"},
    {"row,col,Winner\n0,0,O\n0,1,O", "0,0,0 0,1,0 =2"},
    {"row,col,result\n0,0,Draw\n0,1,", "0,0,0 0,1,0 draw"},
    {"row,col,result\n0,0,ok", "0,0,0 !1"},
    {"board_size,win,row,col\n4,3,0,0\n4,3,0,1", "4x4 win3 0,0,0 0,1,0"},
    {"k,width,win,opening,row,col\n1,90,0,D4,0,0", "0,0,0 !1 !1 !1 !1"},
    {"row,col,result\n0,0,W", "0,0,0 !1"},
    {"plyr,row,col\n2,0,0\n1,0,1\n2,0,2", "0,0,0 0,1,0 0,2,0 !1"},
    {"game_uuid,row,col\na,0,0\nb,0,1", "0,0,0 0,1,0 !1"},
    {"turn,row,col\n3,0,0\n2,0,1\n2,0,2", "0,2,0 0,1,0 0,0,0"},
    {"player,moves,notes\nO,a1 b2,hi", "up1,0,2 up2,1,0"},
    {"move\nh8\ni9", "up8,7,0 up9,8,0"},
    {"size,row,col\n4,0,0\n5,0,1", "f:3: the rule \"5\" differs"},
    {"player,move\nO,h8\nX,\"1,2\"", "up8,7,2 1,2,1"},
    {"moves,winner\nh8i9,0\na1,X", "up8,7,0 up9,8,0 =0 | up1,0,0 =1"},
    {"player,column\nX,3", "f:2: no column is known to hold the row; for Connect Four"},
    {"Game 2\nGrid 4 by 4\nwim 3\nFive in a row\nrow,col\n0,1", "0,1,0 !2 !3 !4"},
};

inline constexpr Case kGravityCases[] = {
    {"4453\n\n1234 -2 # solved\n7 7 6 6",
     "drop0,3,0 drop0,3,0 drop0,4,0 drop0,2,0 | drop0,0,0 drop0,1,0 drop0,2,0 drop0,3,0 | "
     "drop0,6,0 drop0,6,0 drop0,5,0 drop0,5,0"},
    {"5 3\n4 3 O", "5,3,0 4,3,2"},
    {"col\n3\n4", "drop0,3,0 drop0,4,0"},
    {"1234 1\n12 -2", "drop0,0,0 drop0,1,0 drop0,2,0 drop0,3,0 | drop0,0,0 drop0,1,0"},
    {"3\n4", "f:1: col is missing"},
    {"3304", "f:1: a string of columns counts from 1"},
    {"player,column\nO,0", "drop0,0,2"},
    {"columns\twinner\n12\t0\n3\t0", "drop0,0,0 drop0,1,0 =0 | drop0,2,0 =0"},
    {R"({"moves": "12"} {"moves": [{"col": 0}]})", "drop0,0,0 drop0,1,0 | drop0,0,0"},
    {R"({"moves": [3, 4]})", "drop0,3,0 drop0,4,0"},
};

inline constexpr Case kFromOneCases[] = {
    {"opening 1,2\n3 1\ndrop 1\nb2", "+0,1,0 2,0,0 drop0,0,0 up2,1,0"},
    {"row,col\n1,3", "0,2,0"},
    {"[[1,3],[2,2]]", "0,2,0 1,1,0"},
    {"Piskvorky 9x9\n1,2", "9x9 win5 x-first 1,0,1"},
    {"(;B[ab])", "15x15 win5 1,0,1"},
    {"gravity\n12", "gravity drop0,0,0 drop0,1,0"},
};

inline constexpr Case kJsonCases[] = {
    {R"([[0,1],[1,1,"O"],["X",2,2.0]])", "0,1,0 1,1,2 2,2,1"},
    {"```json\n[[0,1],[1,1]]\n```", "0,1,0 1,1,0"},
    {R"({"size":4,"games":[{"game":{"history":[{"row":0,"col":1,"player":{"symbol":"O"}}]}}]})",
     "4x4 0,1,2"},
    {R"({"game":"Connect 4","moves":[]} {"game":"Hex","moves":[]})", "6x7 win4 gravity |  !1"},
    {"[0,1]\n[1,1,2]", "0,1,0 1,1,2"},
    {R"(["h8", "i9"])", "up8,7,0 up9,8,0"},
    {"[[[0,1],[1,1]],\n[[2,2]]]", "0,1,0 1,1,0 | 2,2,0"},

    {R"([{"cell":{"x":2,"y":1},"mark":"O"},{"cell":{"x":0,"y":1},"mark":"X"}])", "1,2,2 1,0,1"},
    {"{\"size\":4}\n{\"game\":1,\"move\":[0,1]}\n{\"game\":2,\"move\":[1,1]}",
     "4x4 0,1,0 | 4x4 1,1,0"},
    {R"({"moves":[[0,1]],"rules":{"rows":6,"cols":7,"winLength":4,"exact_length":true,"turnOrder":"TURN_ORDER_FREE","opening":[{"col":2,"row":1}]},"winner":"draw"})",
     "6x7 win4 exact free +1,2,0 0,1,0 draw"},
    {R"({"game":"gomoku","size":[9,7],"first":"O","moves":"h8i9"})",
     "9x7 win5 o-first up8,7,0 up9,8,0"},
    {R"({"games":[{"n":2,"moves":[]},{"moves":[{"row":0,"col":1},{"row":0,"col":1,"takesBack":true}]}]})",
     "2x2 | 0,1,0 undo1"},
    {"{“moves”: [[0，1]] // a comment\n}", "0,1,0"},
    {"{\"title\":\"row,col\",\n\"szie\":4,\"moves\":[[0,1]],\n\"winner\":\"ada\"}", "0,1,0 !2 !3"},
    {"{\"row\":0,\"col\":1}\n{\"rwo\":1,\"col\":1}", "f:2: row is missing"},
    {"[[0,1],\n[1]]", "f:2: \"1\" is not a cell as the file's first is"},
    {"[[0,1],\n[1,1,7]]", "f:2: player \"7\""},
    {"[[0,1],\n[1,1],\n[2,", "f:3: this is not JSON: unexpected end of input"},
    {R"({"gravity":"maybe","moves":[]})", "f:1: gravity must be true or false"},
    {R"({"name":"tool"})", "f:1: the file holds no game"},
};

inline constexpr Case kSgfCases[] = {
    {"(;FF[4]GM[4]SZ[9:7]RU[Renju]RE[W+R];B[ab];W[ca])", "7x9 renju 1,0,1 0,2,2 ?=2/resigned"},
    {"(;C[a \\] ;B[cc\\] ) row,col 【】\\\\]\n;W [aa]C[\\\n])", "0,0,2"},
    {"(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee];B[]))", "0,0,1 1,1,2 2,2,1"},
    {"(;RU[1]RE[0];B[aa])\nnoise (\n(;GM[1];B[aa])(;RU[Caro];B[bb])",
     "exact 0,0,1 ?draw | 1,1,1 !3 !3"},
    {"(;gm[4]sz[9];b[AB];White[h8])", "9x9 1,0,1 up8,7,2"},
    {"(;B[aa]);W[bb])", "0,0,1 !1"},
    {"(;SZ[30];B[Aa])", "30x30 0,26,1"},
    {"(;AW[cc]AB[aa][bb];W[dd])", "0,0,1 2,2,2 1,1,1 3,3,2"},
    {"(;AB[aa][bb])", "f:1: the stones that are set up"},
    {"(;B[aa]\n;AE[aa])", "f:2: AE edits the board"},
    {"(;B[aa]\n;W[])", "f:2: this is a pass"},
    {"(;B[a])", "f:1: \"a\" is not a point"},
    {"(;B[aa]\n;C[x)", "f:2: the value of \"C\" has no ]"},
    {"(;B[aa]\n;W[bb]", "f:1: this game has no closing bracket"},
    {"(;B[aa]]W[bb])", "f:1: expected a property"},
};

inline constexpr Case kLeetCodeCallCases[] = {
    {"Given n = 3, as in move(row, col, player):\nTicTacToe t = new TicTacToe(3);\nt.move(0, 1, "
     "1); -> Returns 0 (no one wins)\n| |X| |  // Player 1 moves at (0, 1).\n"
     " * t.move(1, 1, 2); // return 2",
     "3x3 free 0,1,1 =0 1,1,2 =2"},
    {"t = TicTacToe(1)\nassert t.move(0, 0, 2) == 2\nt = TicTacToe(2); t.move(1, 1, 1); t.move(0, "
     "1, 1)",
     "1x1 free 0,0,2 =2 | 2x2 free 1,1,1 0,1,1"},
    {"TicTacToe(2)\n// t.move(1, 1, 2)\nt.move(0, 0, 1);\n-> Returns 0\nmove(0, 1, 1); // 2",
     "2x2 free 0,0,1 =0 0,1,1 =2"},
    {"t.move(0, 1, 1)", "free 0,1,1 !1"},
    {"TicTacToe(3)\nt.move(0, 1)", "f:2: move takes a row, a col and a player"},
    {"row,col,note\n0,1,t.move(2 2 1)", "0,1,0"},
    {"# t.move(2, 2, 1)\n0 1", "0,1,0"},
};

}  // namespace tictactoe::formats
