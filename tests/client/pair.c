/* Two libraries in one program, each of which starts and stops its own schema. */
#include "gpu_schema.h"
#include "npu_schema.h"

#include <stdio.h>

int main(void)
{
    gpu_add_faults(1, 3);
    gpu_add_faults(1, 4);
    gpu_add_faults(2, 100); /* There is no such core. */
    gpu_set_memory(9);
    const char *problem = npu_client_start(NULL);
    if (problem || (problem = gpu_client_start(NULL))) {
        puts(problem);
        return 1;
    }
    const armnn_entity job = npu_begin_job("infer");
    npu_mark_stall(job);
    armnn_end(job);
    npu_client_stop();
    armnn_end(gpu_begin_draw("triangle"));
    getchar();
    return gpu_client_stop() > 0;
}
