// Mistake: only counts the marks, as if play went on after a line of three.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class CountsOnly {
    static boolean isValid(String board) {
        int lead = 0;
        for (char cell : board.toCharArray()) {
            if (cell == 'X') lead++;
            if (cell == 'O') lead--;
        }
        return lead == 0 || lead == 1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder out = new StringBuilder();
        for (int boards = Integer.parseInt(in.readLine()); boards > 0; boards--) {
            out.append(isValid(in.readLine() + in.readLine() + in.readLine()) ? "VALID\n" : "INVALID\n");
        }
        System.out.print(out);
    }
}
