// Mistake: lets a player move onto a cell that is already taken.
use std::io::Read;

fn has_line(board: &[char], mark: char) -> bool {
    let is_line = |first: usize, step: usize| (0..3).all(|i| board[first + i * step] == mark);
    (0..3).any(|i| is_line(3 * i, 1) || is_line(i, 3)) || is_line(0, 4) || is_line(2, 2)
}

fn result(board: &[char]) -> &'static str {
    if has_line(board, 'X') {
        "X wins"
    } else if has_line(board, 'O') {
        "O wins"
    } else if board.contains(&'.') {
        "Unfinished"
    } else {
        "Draw"
    }
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let words = input.split_whitespace().skip(1);
    let numbers: Vec<usize> = words.map(|word| word.parse().unwrap()).collect();
    let mut board = ['.'; 9];
    let mut player = 'X';
    for attempt in numbers.chunks(2) {
        if attempt.iter().all(|n| (1..=3).contains(n)) && result(&board) == "Unfinished" {
            board[3 * (attempt[0] - 1) + attempt[1] - 1] = player;
            player = if player == 'X' { 'O' } else { 'X' };
        }
    }
    for row in board.chunks(3) {
        println!("{}", row.iter().collect::<String>());
    }
    println!("{}", result(&board));
}
