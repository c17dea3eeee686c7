/* The firmware's link when it runs on the host. */
#include <stdint.h>
#include <stdio.h>

void link_send(const uint8_t *data, size_t size);

void link_send(const uint8_t *data, size_t size)
{
    fwrite(data, 1, size, stdout);
}
