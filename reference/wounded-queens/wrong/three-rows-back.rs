// Mistake: also forbids two queens on a diagonal that are exactly 3 rows apart.
fn is_safe(queens: &[usize], column: usize) -> bool {
    let mut nearest = queens.iter().rev().zip(1..=3);
    !queens.contains(&column) && nearest.all(|(queen, rows)| queen.abs_diff(column) != rows)
}

fn placements(n: usize, queens: &mut Vec<usize>) -> u64 {
    if queens.len() == n {
        return 1;
    }
    let mut count = 0;
    for column in 0..n {
        if is_safe(queens, column) {
            queens.push(column);
            count += placements(n, queens);
            queens.pop();
        }
    }
    count
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n = line.trim().parse().unwrap();
    println!("{}", placements(n, &mut Vec::new()));
}
