require "prime"
require "set"

def dive(n) = n.zero? ? 0 : dive(n - 1) + 1
def dive_by_block(n) = n.zero? ? 0 : [n].sum { dive_by_block(n - 1) + 1 }
live = []
answer = "ok"
case gets.chomp
when "wrong" then answer = "no"
when "crash" then live[0][0]
when "flood" then loop { puts "o" * 999 }
when "spin" then loop {}
when "sleep" then sleep 600
when "grow" then 1024.times { live << "x" * (1 << 20) }
when "huge" then live = "x" * (1 << 30)
when "vast" then live = "x" * (1 << 50)
when "deep" then dive(1_000_000) + dive_by_block(50_000)
when "array" then live = Array.new(25_000_000, 1)
when "churn" then 60_000.times { |i| live[i % 4000] = "x" * 10_000 }
when "litter" then 2_000_000.times { |i| live[i % 400_000] = [i, i] }
when "threads" then Thread.new { dive(100_000) + dive_by_block(20_000) + Fiber.new { 1 }.resume }.join
when "chinese" then answer = "皇后".chars.join
when "device" then File.read("/dev/stdin")
when "fast" then answer = $stdin.read.split.drop(1).sum(&:to_i)
end
puts answer
