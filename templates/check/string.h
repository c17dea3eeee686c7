/* Stands in for the C library, so that checking another target needs no sysroot. */
#include <stddef.h>

void *memchr(const void *data, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int strcmp(const char *left, const char *right);
size_t strlen(const char *text);
