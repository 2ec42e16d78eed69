// Mistake: is content if either winner fits the count, so accepts a board that both have won.
use std::io::Read;

fn has_line(board: &[u8], mark: u8) -> bool {
    let is_line = |first: usize, step: usize| (0..3).all(|i| board[first + i * step] == mark);
    (0..3).any(|i| is_line(3 * i, 1) || is_line(i, 3)) || is_line(0, 4) || is_line(2, 2)
}

fn is_valid(board: &[u8]) -> bool {
    let count = |mark| board.iter().filter(|&&cell| cell == mark).count() as i32;
    let (x_won, o_won) = (has_line(board, b'X'), has_line(board, b'O'));
    match count(b'X') - count(b'O') {
        0 => o_won || !x_won,
        1 => x_won || !o_won,
        _ => false,
    }
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let cells: String = input.split_whitespace().skip(1).collect();
    for board in cells.as_bytes().chunks(9) {
        println!("{}", if is_valid(board) { "VALID" } else { "INVALID" });
    }
}
