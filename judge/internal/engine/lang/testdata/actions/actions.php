<?php
function dive($n) { return $n == 0 ? 0 : dive($n - 1) + 1; }
$live = [];
$answer = "ok";
switch (trim(fgets(STDIN))) {
case "wrong": $answer = "no"; break;
case "crash": intdiv(1, 0); break;
case "flood": for (;;) echo str_repeat("o", 999);
case "spin": for (;;);
case "sleep": sleep(600); break;
case "grow": for ($i = 0; $i < 1024; $i++) $live[] = str_repeat("x", 1 << 20); break;
case "huge": $live = str_repeat("x", 1 << 30); break;
case "vast": $live = str_repeat("x", 1 << 50); break;
case "deep": dive(1000000); break;
case "array": $live = str_repeat("x", 200000000); break;
case "churn": for ($i = 0; $i < 60000; $i++) $live[$i % 4000] = str_repeat("x", 10000); break;
case "litter":
    for ($i = 0; $i < 1000000; $i++) {
        $ring = new stdClass;
        $ring->next = $ring;
        $live[$i % 40000] = $ring;
    }
    break;
case "chinese": $answer = "皇后"; break;
case "device": file_get_contents("/dev/stdin"); break;
case "fast":
    fscanf(STDIN, "%d", $n);
    $answer = array_sum(array_filter(explode(" ", stream_get_contents(STDIN)), "ctype_digit"));
}
// A warning is no part of the output.
echo $answer, $undefined, "\n";
