// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "problem.hpp"

#include <cub/block/block_reduce.cuh>

#include <memory>
#include <stdexcept>

namespace iterative {
namespace {

constexpr int block = 1024;

void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        throw std::runtime_error(cudaGetErrorString(status));
    }
}

/// It is all in device memory.
struct state
{
    double x[rows], r[rows], p[rows], y[rows];
    double rr, py, next;
};

__global__ void start(state *s)
{
    const unsigned i = blockIdx.x * block + threadIdx.x;
    s->x[i] = 0;
    s->r[i] = s->p[i] = 1;
    s->rr = rows;
}

__global__ void laplacian(const double *p, double *y)
{
    const unsigned i = blockIdx.x * block + threadIdx.x;
    y[i] = 2 * p[i] - (i != 0 ? p[i - 1] : 0) - (i + 1 != rows ? p[i + 1] : 0);
}

/// One block is quickest at this size.
__global__ void dot(const double *a, const double *b, double *result)
{
    using reducer = cub::BlockReduce<double, block>;
    __shared__ reducer::TempStorage shared;
    double sum = 0;
#pragma unroll
    for (unsigned i = 0; i < rows; i += block) {
        sum += a[i + threadIdx.x] * b[i + threadIdx.x];
    }
    sum = reducer(shared).Sum(sum);
    if (threadIdx.x == 0) {
        *result = sum;
    }
}

__global__ void update(double *to, const double *a, double sign, const double *above,
                       const double *below, const double *b)
{
    const unsigned i = blockIdx.x * block + threadIdx.x;
    to[i] = a[i] + sign * *above / *below * b[i];
}

__global__ void assign(double *to, const double *from)
{
    *to = *from;
}

} // namespace

solver in_cuda_graph()
{
    state *s = nullptr;
    check(cudaMalloc(&s, sizeof(state)));
    const std::shared_ptr<state> memory(s, cudaFree);
    cudaStream_t raw_stream = nullptr;
    check(cudaStreamCreate(&raw_stream));
    const std::shared_ptr<CUstream_st> stream(raw_stream, cudaStreamDestroy);

    constexpr unsigned blocks = rows / block;
    check(cudaStreamBeginCapture(raw_stream, cudaStreamCaptureModeGlobal));
    laplacian<<<blocks, block, 0, raw_stream>>>(s->p, s->y);
    dot<<<1, block, 0, raw_stream>>>(s->p, s->y, &s->py);
    update<<<blocks, block, 0, raw_stream>>>(s->x, s->x, 1, &s->rr, &s->py, s->p);
    update<<<blocks, block, 0, raw_stream>>>(s->r, s->r, -1, &s->rr, &s->py, s->y);
    dot<<<1, block, 0, raw_stream>>>(s->r, s->r, &s->next);
    update<<<blocks, block, 0, raw_stream>>>(s->p, s->r, 1, &s->next, &s->rr, s->p);
    assign<<<1, 1, 0, raw_stream>>>(&s->rr, &s->next);
    cudaGraph_t graph = nullptr;
    check(cudaStreamEndCapture(raw_stream, &graph));
    cudaGraphExec_t raw_step = nullptr;
    check(cudaGraphInstantiate(&raw_step, graph));
    check(cudaGraphDestroy(graph));
    const std::shared_ptr<CUgraphExec_st> step(raw_step, cudaGraphExecDestroy);

    return {[memory] {
                start<<<blocks, block>>>(memory.get());
                check(cudaDeviceSynchronize());
            },
            [step, stream] {
                for (int i = 0; i < steps; ++i) {
                    check(cudaGraphLaunch(step.get(), stream.get()));
                }
                check(cudaStreamSynchronize(stream.get()));
            },
            [memory] {
                std::vector<double> x(rows);
                check(
                    cudaMemcpy(x.data(), memory->x, rows * sizeof(double), cudaMemcpyDeviceToHost));
                return x;
            }};
}

} // namespace iterative
