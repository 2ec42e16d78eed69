// Mistake: checks the diagonals that run down to the right, but not those down to the left.
import java.util.Scanner;

class OneDiagonal {
    static int placements(int free, int above, int twoAbove) {
        if (free == 0) return 1;
        int count = 0;
        for (int safe = free & ~(above << 1 | twoAbove << 2); safe != 0; safe &= safe - 1) {
            int queen = Integer.lowestOneBit(safe);
            count += placements(free ^ queen, queen, above);
        }
        return count;
    }

    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(placements((1 << n) - 1, 0, 0));
    }
}
