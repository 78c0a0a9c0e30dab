// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "library.hpp"

#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cublas_v2.h>
#include <cusparse.h>

#include <stdexcept>
#include <string>

namespace shapes {
namespace {

/// Each of the libraries has 0 for success.
template<class Status>
void check(Status status)
{
    if (status != 0) {
        throw std::runtime_error("a CUDA library failed with status " +
                                 std::to_string(int(status)));
    }
}

template<class T>
std::shared_ptr<T> room_for(std::size_t size)
{
    T *memory = nullptr;
    check(cudaMalloc(&memory, (size + 1) * sizeof(T)));
    return {memory, cudaFree};
}

template<class T>
std::shared_ptr<T> uploaded(const std::vector<T> &host)
{
    const auto memory = room_for<T>(host.size());
    check(cudaMemcpy(memory.get(), host.data(), host.size() * sizeof(T), cudaMemcpyDefault));
    return memory;
}

template<class T>
std::function<results()> downloading(const std::shared_ptr<T> &out, std::size_t size)
{
    return [=] {
        std::vector<T> host(size);
        check(cudaMemcpy(host.data(), out.get(), size * sizeof(T), cudaMemcpyDefault));
        return host;
    };
}

/// `call(scratch, bytes)` is one of CUB's, which tells its scratch size if that is null.
template<class Call>
std::function<void()> with_scratch(Call call)
{
    std::size_t size = 0;
    check(call(nullptr, size));
    return [=, scratch = room_for<char>(size)]() mutable {
        check(call(scratch.get(), size));
        check(cudaDeviceSynchronize());
    };
}

__global__ void add_to_bins(const unsigned *values, const int *indices, unsigned size,
                            unsigned *bins)
{
    if (const unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < size) {
        atomicAdd(bins + indices[i], values[i]);
    }
}

/// y = A x with cuSPARSE.
struct product
{
    explicit product(const matrix &a)
        : offsets(uploaded(a.offsets)), columns(uploaded(a.columns)), values(uploaded(a.values)),
          x(uploaded(a.x)), y(room_for<double>(a.rows()))
    {
        check(cusparseCreate(&sparse));
        check(cublasCreate(&dense));
        check(cusparseCreateCsr(&own, a.rows(), a.rows(), a.offsets.back(), offsets.get(),
                                columns.get(), values.get(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
        check(cusparseCreateDnVec(&from, a.rows(), x.get(), CUDA_R_64F));
        check(cusparseCreateDnVec(&to, a.rows(), y.get(), CUDA_R_64F));
        std::size_t size = 0;
        call(cusparseSpMV_bufferSize, &size);
        scratch = room_for<char>(size);
        call(cusparseSpMV_preprocess, scratch.get());
    }

    product(const product &) = delete;

    ~product()
    {
        cusparseDestroyDnVec(from);
        cusparseDestroyDnVec(to);
        cusparseDestroySpMat(own);
        cublasDestroy(dense);
        cusparseDestroy(sparse);
    }

    template<class Function, class Last>
    void call(Function function, Last last) const
    {
        const double one = 1, zero = 0;
        check(function(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, own, from, &zero, to,
                       CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT, last));
    }

    void start() const { call(cusparseSpMV, scratch.get()); }

    std::shared_ptr<int> offsets, columns;
    std::shared_ptr<double> values, x, y;
    std::shared_ptr<char> scratch;
    cusparseHandle_t sparse;
    cublasHandle_t dense;
    cusparseSpMatDescr_t own;
    cusparseDnVecDescr_t from, to;
};

class cuda_library : public library
{
public:
    contender segmented_reduce(const words &values, const positions &offsets) const override
    {
        const int count = int(offsets.size()) - 1;
        const auto out = room_for<unsigned>(count);
        return {with_scratch([=, in = uploaded(values),
                              cuts = uploaded(offsets)](void *scratch, std::size_t &size) {
                    return cub::DeviceSegmentedReduce::Sum(scratch, size, in.get(), out.get(),
                                                           count, cuts.get(), cuts.get() + 1);
                }),
                downloading(out, count)};
    }

    contender segmented_sort(const words &values, const positions &offsets) const override
    {
        const int count = int(offsets.size()) - 1;
        const int length = int(values.size());
        const auto out = room_for<unsigned>(length);
        return {with_scratch([=, in = uploaded(values),
                              cuts = uploaded(offsets)](void *scratch, std::size_t &size) {
                    return cub::DeviceSegmentedSort::StableSortKeys(scratch, size, in.get(),
                                                                    out.get(), length, count,
                                                                    cuts.get(), cuts.get() + 1);
                }),
                downloading(out, length)};
    }

    contender reduce_by_index(const words &values, const positions &indices,
                              int bins) const override
    {
        const auto size = unsigned(values.size());
        const auto out = room_for<unsigned>(bins);
        return {[=, in = uploaded(values), at = uploaded(indices)] {
                    add_to_bins<<<(size + 255) / 256, 256>>>(in.get(), at.get(), size, out.get());
                    check(cudaDeviceSynchronize());
                },
                downloading(out, bins),
                [=] {
                    check(cudaMemset(out.get(), 0, bins * sizeof(unsigned)));
                    check(cudaDeviceSynchronize());
                }};
    }

    contender multiply(const matrix &a) const override
    {
        const auto own = std::make_shared<product>(a);
        return {[=] {
                    own->start();
                    check(cudaDeviceSynchronize());
                },
                downloading(own->y, a.rows())};
    }

    contender solve(const matrix &a) const override
    {
        const int n = a.rows();
        const auto own = std::make_shared<product>(a);
        const auto b = uploaded(a.x), x = room_for<double>(n), r = room_for<double>(n);
        const auto dot = [=](const double *u, const double *v) {
            double sum = 0;
            check(cublasDdot(own->dense, n, u, 1, v, 1, &sum));
            return sum;
        };
        const auto add = [=](double factor, const double *u, double *to) {
            check(cublasDaxpy(own->dense, n, &factor, u, 1, to, 1));
        };
        const auto run = [=, first = dot(b.get(), b.get())] {
            double *const p = own->x.get();
            double rr = first;
            for (int step = 0; step < steps; ++step) {
                own->start();
                const double alpha = rr / dot(p, own->y.get());
                add(alpha, p, x.get());
                add(-alpha, own->y.get(), r.get());
                const double next = dot(r.get(), r.get());
                const double beta = next / rr;
                check(cublasDscal(own->dense, n, &beta, p, 1));
                add(1, r.get(), p);
                rr = next;
            }
            check(cudaDeviceSynchronize());
        };
        return {run, downloading(x, n), [=] {
                    check(cudaMemset(x.get(), 0, n * sizeof(double)));
                    for (double *each : {r.get(), own->x.get()}) {
                        check(cudaMemcpy(each, b.get(), n * sizeof(double), cudaMemcpyDefault));
                    }
                    check(cudaDeviceSynchronize());
                }};
    }
};

} // namespace

std::unique_ptr<library> with_cuda()
{
    return std::make_unique<cuda_library>();
}

} // namespace shapes
