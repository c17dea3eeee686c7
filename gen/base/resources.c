#include "base/resources.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *resource)
{
    return strcmp(path, ((const TsResource *)resource)->path);
}

const TsResource *ts_resource_find(const char *path)
{
    return bsearch(path, ts_resource_table, ts_resource_count, sizeof(TsResource), compare_path);
}
