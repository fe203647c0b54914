/* Assertions for the tests that are written in C. */
#ifndef VISC_TESTS_CHECK_H
#define VISC_TESTS_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                    \
    do {                                                                    \
        if (!(condition)) {                                                 \
            printf("%s:%d: %s is false\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                        \
        }                                                                   \
    } while (0)

/* The call passes &error, which this declares. */
#define CHECK_OK(call)                                                \
    do {                                                              \
        visc_error error;                                             \
        if ((call) != 0) {                                            \
            printf("%s:%d: %s\n", __FILE__, __LINE__, error.message); \
            exit(1);                                                  \
        }                                                             \
    } while (0)

#endif
