using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;

class Actions {
    static object[] live = new object[400000];
    static byte[] Fill(int size) {
        var block = new byte[size];
        for (int i = 0; i < size; i += 1000) block[i] = 1;
        return block;
    }
    static int Dive(int n) => n == 0 ? 0 : Dive(n - 1) + 1;
    static void Main() {
        var input = new StreamReader(Console.OpenStandardInput());
        var answer = "ok";
        switch (input.ReadLine()) {
        case "wrong": answer = "no"; break;
        case "crash": answer = live[0].ToString(); break;
        case "flood": for (;;) Console.WriteLine(new string('o', 999));
        case "spin": for (;;) {}
        case "sleep": Thread.Sleep(600000); break;
        case "grow": for (int i = 0; i < 1024; i++) live[i] = Fill(1 << 20); break;
        case "huge": Fill(1 << 30); break;
        case "vast": live[0] = new long[1 << 30, 1 << 10]; break;
        case "deep": Dive(3000000); break;
        case "array": Fill(200000000); break;
        case "churn": for (int i = 0; i < 60000; i++) live[i % 4000] = Fill(10000); break;
        case "litter": for (int i = 0; i < 4000000; i++) live[i % 400000] = Fill(32); break;
        case "threads":
            var thread = new Thread(() => Dive(1000000), 1 << 27);
            thread.Start();
            thread.Join();
            answer = Task.Run(() => "ok").Result;
            break;
        case "chinese": answer = "皇后"; break;
        case "device": File.OpenRead("/dev/stdin").ReadByte(); break;
        case "fast":
            input.ReadLine();
            using (var output = new StreamWriter(Console.OpenStandardOutput())) {
                output.WriteLine(new BigInteger(input.ReadLine().Trim().Split().Sum(int.Parse)));
            }
            return;
        }
        Console.WriteLine(answer);
    }
}
