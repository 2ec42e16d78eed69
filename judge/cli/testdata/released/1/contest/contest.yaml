format: 1
title: 冬季赛 Winter Cup
rules: ioi
start: 2026-12-26T01:41:55+08:00
duration: 11m
freeze: 5m
penalty: 10m
problems: [sum, echo]
languages: [python, cpp]
submissions_per_minute: 30
