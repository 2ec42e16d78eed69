// Mistake: remembers who won first, but goes on putting marks on the board.
import java.util.Scanner;

class PlaysAfterTheEnd {
    static final char[] board = ".........".toCharArray();

    static boolean isLine(char mark, int first, int step) {
        return board[first] == mark && board[first + step] == mark && board[first + 2 * step] == mark;
    }

    static boolean hasLine(char mark) {
        for (int i = 0; i < 3; i++) {
            if (isLine(mark, 3 * i, 1) || isLine(mark, i, 3)) return true;
        }
        return isLine(mark, 0, 4) || isLine(mark, 2, 2);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String win = null;
        int moves = 0;
        for (int attempts = in.nextInt(); attempts > 0; attempts--) {
            int row = in.nextInt(), column = in.nextInt();
            int cell = 3 * (row - 1) + column - 1;
            if (row < 1 || row > 3 || column < 1 || column > 3 || board[cell] != '.') continue;
            board[cell] = "XO".charAt(moves++ % 2);
            if (win == null && hasLine(board[cell])) win = board[cell] + " wins";
        }
        for (int first = 0; first < 9; first += 3) System.out.println(new String(board, first, 3));
        System.out.println(win != null ? win : moves == 9 ? "Draw" : "Unfinished");
    }
}
