/* visc.h is strict C99, stands alone, and links from C. */
#include "visc.h"

#include <stdio.h>

int main(void) {
    if (visc_version() == VISC_VERSION) return 0;
    printf("the library is version %u, the header %u\n", (unsigned)visc_version(), (unsigned)VISC_VERSION);
    return 1;
}
