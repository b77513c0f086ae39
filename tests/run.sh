#!/bin/sh
# Runs test programs, showing the output of those that fail, and adds up their cases.
passed=0
failed=0
for program; do
    "$program" > "$program.log" 2>&1
    status=$?
    good=$(grep -c '^\[       OK \]' "$program.log")
    passed=$((passed + good))
    if [ $status -eq 0 ]; then
        echo "ok    ${program##*/tests/} ($good)"
    else
        bad=$(($(grep -c '^\[ RUN      \]' "$program.log") - good))
        failed=$((failed + (bad > 0 ? bad : 1)))
        grep -v '^\[       OK \]' "$program.log"
        echo "FAIL  ${program##*/tests/}"
    fi
done
echo "$passed passed, $failed failed"
[ $failed -eq 0 ] && [ $passed -gt 0 ]
