// SPDX-License-Identifier: GPL-2.0-or-later
// Builds a list of small blocks and frees it, several times.
// usage: blocks COUNT ROUNDS
#include <stdlib.h>

struct node {
    struct node *next;
};

static struct node *volatile head;

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
        for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
            struct node *node = malloc(sizeof *node);
            if (!node)
                return 1;
            node->next = head;
            head = node;
        }
        for (struct node *node; (node = head); free(node))
            head = node->next;
    }
    return 0;
}
