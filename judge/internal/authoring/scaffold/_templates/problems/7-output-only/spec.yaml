# A complete output-only problem, to be edited into your own. The statement is
# <id>.md, and the programs are in reference/<id>/. After an edit:
#
#   judge verify <id>        checks all that this file claims
#   judge run <id> FOLDER    judges a folder or a zip of outputs, such as 1.out
title: Few Squares

# Contestants get every input, and hand in only the outputs.
output_only: true

# For the jury's own programs on each case. Units are required.
limits:
  time: 10s
  memory: 256MiB

# It prints the share of a case's points that an output earns.
checker: {program: check.<ext>, protocol: cms}

# What a valid input is.
input:
  - {n: 1..10000}

# A solution of the jury's is a program, or a folder of outputs.
reference: solution.<ext>

# List a wrong solution for each mistake that the cases should catch. If they
# stop catching it, verify fails.
solutions:
  - {program: wrong/greedy.<ext>, expect: PC}

# A case's name is also that of its output. Each is worth the same.
cases:
  - {name: "1", stdin: 1, stdout: 1}
  - {name: "2", stdin: 32, stdout: 4 4}
  - {name: "3", stdin: 9999, stdout: 99 14 1 1}
  - {name: "4", stdin: 10000, stdout: 100}
