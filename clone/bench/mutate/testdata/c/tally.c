#include <stdio.h>
#include <string.h>

struct node { int weight; struct node *next; };

int tally(const char *text, int limit)
{
    int total = 0;
    unsigned mask = 0x1f;
    char word[32];

    /* Count the letters, and
       skip the spaces. */
    for (int i = 0, j = 1; i < limit; i++, j += 2) {
        if (text[i] == ' ')
            continue;
#ifdef VERBOSE
        printf("at %d\n", i);
#endif
        total += (text[i] & mask) * j - -limit; // signs that must not fuse
        word[i % 32] = text[i];
    }
#define TWICE(x) \
    ((x) * 2 + total)
    while (total > 100 && limit > 0) {
        printf("over " "by %d\n", total - 100);
        total /= 2;
    }
    switch (total % 3) {
    case 0:
        total += strlen(word);
        break;
    default:
        total = TWICE(total);
    }
    return total;
}

static double weigh(struct node *list, double scale)
{
    double sum = 0.5;
    struct node *at;
    int seen = 010;

    for (at = list; at; at = at->next)
        sum += at->weight * scale;
    if (sum < 0) {
        puts("negative");
        seen = seen / *&list->weight;
        goto done;
    }
    do {
        sum = sum / 2;
        seen++;
    } while (sum > 1e3);
done:
    fprintf(stderr, "%d\n", seen);
    return sum;
}
