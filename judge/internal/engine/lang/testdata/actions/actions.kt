import java.io.*
import kotlin.concurrent.thread

val live = arrayOfNulls<ByteArray>(400000)
fun fill(size: Int) = ByteArray(size).apply { fill(1) }
fun dive(n: Int): Int = if (n == 0) 0 else dive(n - 1) + 1

fun main() {
    val input = System.`in`.bufferedReader()
    var answer = "ok"
    when (input.readLine()) {
        "wrong" -> answer = "no"
        "crash" -> live[0]!![0]++
        "flood" -> while (true) println("o".repeat(999))
        "spin" -> while (true) {}
        "sleep" -> Thread.sleep(600000)
        "grow" -> repeat(1024) { live[it] = fill(1 shl 20) }
        "huge" -> fill(1 shl 30)
        "vast" -> fill(Int.MAX_VALUE - 9)
        "deep" -> dive(1000000)
        "array" -> fill(200000000)
        "churn" -> repeat(60000) { live[it % 4000] = fill(10000) }
        "litter" -> repeat(4000000) { live[it % 400000] = fill(32) }
        "threads" -> thread { dive(1000) }.join()
        "chinese" -> answer = "皇后"
        "device" -> File("/dev/stdin").readText()
        "fast" -> with(StreamTokenizer(input)) {
            fun next() = nextToken().let { nval.toInt() }
            answer = IntArray(next()) { next() }.sum().toString()
        }
    }
    PrintWriter(System.out.bufferedWriter()).use { it.println(answer) }
}
