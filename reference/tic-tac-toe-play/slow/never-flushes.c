/* Hangs: its first move stays in the buffer while it waits for the reply. */
#include <stdio.h>

int main(void) {
    char word[10];
    while (scanf("%9s", word) == 1) printf("2 2\n");
    return 0;
}
