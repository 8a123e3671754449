#pragma once

// Scripts and what they read as. A reading is a game's rules, `<X's name|O's name>`, `@date`, its
// steps (`row,col,player`, and `=1` for an expected winner) and its result, which has `?` if it
// need not be on the board, and `/how(note)`. ` | ` is between games, and `!LINE` is a warning. Or
// else the reading is the start of the error.

namespace tictactoe::formats {

struct Case {
  const char* script;
  const char* reading;
};

inline constexpr Case kNativeCases[] = {
    {"SIZE 6 x 7\nWin: 4\nexact\nturns O-First", "6x7 win4 exact o-first"},
    {"0 0 1\n(0, 2) o # corner\nmove(1;1);\n[2\t2\tX]", "0,0,1 0,2,2 1,1,0 2,2,1"},
    {"resign O\nexpect winner X\nexpect winner 0\nEXPECT DRAW", "resign2 =1 =0 draw"},
    {"---\nwin 2\n0 0\nsize 4\n1 1\n---\n---\n2 2\n---", "win2 0,0,0 | 4x4 1,1,0 | 2,2,0"},
    {"-1 5000 2", "-1,5000,2"},
    {"Renju\nillegal-loses\nopening H8, 6,8\ni10 O\nmove(a1)",
     "renju illegal-loses +up8,7,0 +6,8,0 up10,8,2 up1,0,0"},
    {"gravity\ndrop 3\nDROP(4, o)\nundo\nundo 2", "gravity drop0,3,0 drop0,4,2 undo1 undo2"},
    {"end draw\nend illegal X\nend forfeit O \"a\\043\"\nexpect aborted",
     "end0/0 end3/1 end2/2 aborted note:a#"},
    {"end abort fire drill", "end1/0 note:fire drill"},
    {"end abort one\nend draw two", "f:2: the game has already ended"},

    {"drop", "f:1: col is missing"},
    {"undo 0", "f:1: undo must be at least 1"},
    {"end", "f:1: end takes draw,"},
    {"end forfeit", "f:1: player \"\" is not"},
    {"end draw \"a # b\"", "f:1: the note has no closing quote"},
    {"end draw \"\\377\"", "f:1: the note"},
    {"opening", "f:1: the opening has no cell"},
    {"opening 7,7 8", "f:1: col is missing"},
    {"opening night", "f:1: \"night\" is not a cell"},
    {"sep=;\nsize;4;;\n\"0\";\"1.0\";\"2\";;\n;;;\n;1;1;1", "4x4 0,1,2 1,1,1"},
    {"# player,row,col\n0,1,2", "0,1,2"},
    {"#\trow\tcol\n0\t1", "0,1,0"},
    {"0 1 # first, row, col", "0,1,0"},
    {"# [\"TicTacToe\",\"move\"]\n# [[3],[0,0,1]]\n2 2 2", "2,2,2"},
    {"# [\"TicTacToe\",\"move\"]\n# [[3],[0,0,1]]\nwim 2\n2 2", "f:3: \"wim\" is neither"},
    {"sise 3 # then, row, col\n0,0,1", "f:1: \"sise\" is neither"},
    {"0 0\nplayer, 1", "f:2: \"player\" is neither"},
    {"0.00e+00 1.2E+01 2", "0,12,2"},
    {"0 1e+10", "f:1: col \"1e+10\" is out of range"},
    {"0 0\nwin 3", "f:2: \"win\" comes after a move; put it before"},
    {"size 3\nsize 4", "f:2: this rule is already set otherwise"},
    {"size 0", "f:1: size must be at least 1"},
    {"size 3x", "f:1: size after the x is missing"},
    {"win -2", "f:1: win must be at least 1"},
    {"exact no", "f:1: exact takes no value"},
    {"turns random", "f:1: turns \"random\" is not alternate,"},
    {"0 2147483648", "f:1: col \"2147483648\" is out of range"},
    {"0 1.5", "f:1: col \"1.5\" is not a whole number"},
    {"0 0 0", "f:1: player \"0\" is not 1, 2, X or O"},
    {"0 0 1 1", "f:1: \"0 0 1 1\" has too many values"},
    {"7", "f:1: col is missing"},
    {"0,,1", "f:1: col is missing"},
    {",0,1", "f:1: row is missing"},
    {"move(0, 1", "f:1: the brackets in \"(0, 1\" don't pair up"},
    {"expect 1", "f:1: expect takes"},
    {"", "f:1: the file holds no game"},
    {"# nothing yet\n---", "f:1: the file holds no game"},
};

inline constexpr Case kTableCases[] = {
    {"row,col", " !1"},
    {"Q1\nUndo,\nRenju\nOpening B2\nR1,2\nEnd draw\nrow,col\n0,1", "0,1,0 !1 !2 !3 !4 !5 !6"},
    {"sep=;\nA \"final;;\n;;\nPLAYER;Column; Row \nx;1,0;2.0\n;;\n;0;0", "2,1,1 0,0,0"},
    {"note\trow\tcol\n\"a\t\"\"b\"\"\n1\t1\"\t0\t2", "0,2,0"},
    {"\"move\nnumber\",row,col\n1,0,2", "0,2,0"},
    {"Move #,row,col\n1,0,1", "0,1,0"},
    {"#,row,col\n1,0,1\n2,1,1\n3,,", "0,1,0 1,1,0"},
    {"row,col\n0,1\n# page two\ncol,row\n0,2", "0,1,0 2,0,0 !4"},
    {"| **Row** | Col |\n|:--|--:|\n| 0 | 1 |", "0,1,0"},
    {"row  col player\n0    1   O", "0,1,2"},
    {"note,row,col\n好，1,0,2\n\"a “b”, c\",1,１", "0,2,0 1,1,0"},
    {"“row”，“col”\n0，1", "0,1,0"},
    {"row,col,note\n0,1,good, I think\n1,1,\"open\n2,2,\"shut\"", "0,1,0 1,1,0 2,2,0"},
    {"Piskvorky night\nsize 4\nrow,col\n0,1", "4x4 0,1,0"},
    {"0,0\nrow,col\n0,1", "f:1: \"0,0\" comes above the table's header"},
    {"Final\nrow,colum,player\n0,1,X",
     "f:2: no column is known to hold the col; pass --columns col=NAME"},
    {"row,col,column\n0,1,2", "0,1,0 !1"},
    {"row,col,COL\n0,1,2", "f:1: the table's header has \"COL\" twice"},
    {"note,row,col\n\"a\nb\",0,0\nc,,1", "f:4: row is missing"},
    {"note,row,col\nturn 1, 2,0,0", "f:2: this row has more cells than the header's 3"},
    {"note,row,col\na;0;0", "f:2: \"a;0;0\" has too few cells"},
    {"row;col\n1,000;0", "f:2: row \"1,000\" is not a whole number"},
};

inline constexpr Case kPsqCases[] = {
    {"Piskvorky 9x7, 11:11, 0\n2,1,30\n4,3\n-1,0,5", "7x9 win5 x-first 0,1,1 2,3,2 -1,-2,1"},
    {"Piskvorky 9x9\n1,1\n5row.zip\nPiskvorky.exe\n-1\n1,Open",
     "9x9 win5 x-first <5row.zip|Piskvorky.exe> 0,0,1 !6"},
    {"Piskvorky 9x9\n1,1\n15\nPiskvorky 5x5, 1:1, 0", "9x9 win5 x-first 0,0,1 | 5x5 win5 x-first"},
    {"Piskvorky 9x9\n1,1\n64\nRed, blue\n-1\n2,Standard2",
     "9x9 win5 exact x-first <Red, blue|64> 0,0,1"},
    {"Piskvorky 9x9\n1,1\n0,RENJU", "9x9 win5 x-first renju 0,0,1"},
    {"Piskvorky 9x9\n1,1\noops\n2,2", "f:3: \"oops\" is neither a move"},
    {"Piskvorky 9x9\n1,1\n2\n3,3", "f:3: \"2\" is neither a move"},
    {"Piskvorky 9x9\n1,1\n2\na.zip\nb.zip", "f:3: \"2\" is neither a move"},
    {"Piskvorky 9x9\n1,1\n2,l,40\n-1", "f:3: \"2,l,40\" is neither a move"},
    {"Piskvorky 9x9\n1,1\n2,", "f:3: \"2,\" is neither a move"},
    {"Piskvorky 9x9\n-2147483648,1", "f:2: the cell is out of range"},
    {"Piskvorky 0x9", "f:1: size must be at least 1"},
};

// Each is the game `2x2 free 0,1,2 =0 1,1,2 =2`.
inline constexpr const char* kLeetCodePastes[] = {
    R"(["TicTacToe","move","move"] [[2],[0,1,2],[1,1,2]] [null,0,2])",
    R"(["TicTacToe","move","move"] [[2],[0,1,2],[1,1,2]] [0,2])",
    R"(# ['TicTacToe', 'move',
       #  'move']
       # [[2], [0, 1, 2], [1,
       #  1, 2],]
       # [None, 0, 2]
       def move(self, row, col, player):
           output = [0] * size)",
    R"(> **Input:** `\["TicTacToe","move","move"\]`
       > \[\[2\],\[0,1,2\],\[1,1,2\]\]
       > **Expected**
       ```json
       [null,0,2]
       ```
       **Output** [null,0,0])",
    R"(-- [“TicTacToe”，“move”，“move”]
       -- [[2],
       --  [0,1,2], // O opens
       --  [1,1,2]]
       -- Output: [null,0]
       -- Expected: ["constructor","0","2"])",
    R"(/* [348] The calls are written as ["TicTacToe","move",...] below.
        * <b>Input</b> [&quot;TicTacToe&quot;,&quot;move&quot;,&quot;move&quot;]
        * [[2],[0,1,2],[1,1,2]]
        * <b>Output</b> [null,0,2]
        * Explanation
        * move(0, 1, 2) takes [0,1], and the output so far is [null,0].
        * [[0,2],[0,2]] */)",
    R"(// '["TicTacToe","move","move"]\n' + '[[2],[0,1,2],[1,1,2]]' should in the end give [null,0,2])",
};

inline constexpr Case kLeetCodeCases[] = {
    {"['TicTacToe'] [[4]]\n['TicTacToe','move'] [[1],[0,-1,1]]", "4x4 free | 1x1 free 0,-1,1"},
    {"['TicTacToe','move']\n[[3]]", "f:2: 2 calls have 1 argument lists"},
    {"['TicTacToe',\n'undo']\n[[3],[]]", "f:2: expected the call \"move\", not \"undo\""},
    {"['TicTac','move']\n[[3],[0,0,1]]", "f:1: expected the call \"TicTacToe\""},
    {"['TicTacToe']\n['TicTacToe'] [[3]]", "f:1: no array of arguments"},
    {"['TicTacToe'] [[3]]\n'TicTacToe','move']\n[[3],[0,0,1]]", "f:3: no array of calls"},
    {"Expected [null]\n['TicTacToe'] [[3]]", "f:1: these outputs must come after"},
    {"['TicTacToe'] [[0]]", "f:1: size must be at least 1"},
    {"['TicTacToe','move'] [[3],[0,0]]", "f:1: move takes [row,col,player], not \"0,0\""},
    {"['TicTacToe','move'] [[3],[0,0,1]", "f:1: expected another argument list or the closing ]"},
    {"['TicTacToe','move'] [[3],[0,0,1]]\n[null]", "f:2: 2 calls have 1 outputs"},
    {"['TicTacToe','move'] [[3],[0,0,1]]\n[null,0", "f:2: the array of outputs has no ]"},
    {"['TicTacToe','move'] [[3],[0,0,1]]\n[null,\n3]", "f:3: winner \"3\" is not"},
    {"['TicTacToe','move'] [[3],[0,0,1]]\n[null,0]\n[null,1]", "f:3: these outputs differ"},
};

inline constexpr Case kTextCases[] = {
    {"\xEF\xBB\xBF"
     "0 0\r1 1\r\n\r\noops",
     "f:4: \"oops\""},
    {"0\xA0"
     "1 # caf\xE9 \x85\r\n\x1A",
     "0,1,0 !1"},
    {"size\u00A06×7\u200B\n（１，−2）\u3000Ｘ", "6x7 1,-2,1"},
    {"caf\xE9\x80\n0 0", "f:1: \"caf\""},
    {"size 6\xD7"
     "7\nturns o\x96"
     "first\n\x93"
     "0\x94\xA0\xA0"
     "1",
     "6x7 o-first 0,1,0 !1 !2 !3"},
    {"size\xA0"
     "6\xA0\xD7 7",
     "6x7 !1"},
    {"[\x93TicTacToe\x94,\xA0\x93move\x94] [[2],\xA0[0,1,2]]", "2x2 free 0,1,2 !1"},
    {"Z\xFCge;row;col\ncaf\xE9;0\xA0;1", "0,1,0 !2"},
    {"\x1B"
     "c\u009B\n0 0",
     "f:1: \"\\x1bc\\xc2\\x9b\""},
    {"0123456789abcdefghij0123456789abcdefghiéé\n0 0",
     "f:1: \"0123456789abcdefghij0123456789abcdefghié...\""},
    {"\x1B[1;32mmove 0 1\x1B[m", "0,1,0"},
    {"PK\3\4", "f:1: this is a binary workbook or archive"},
};

}  // namespace tictactoe::formats
