// SPDX-License-Identifier: Apache-2.0
// One call from Python: its GPU and stream, the arrays that it uses, and the results that it makes.
//
// To an array's library, the call must look like one of its own kernels on its current stream. If
// the call runs on another stream, that stream therefore waits for the library's at the start, and
// the library's waits for it at the end.
#pragma once

#include "arrays/library.hpp"
#include "arrays/streams.hpp"
#include "arrays/without_gil.hpp"

#include <list>

namespace cv::warpcv::python {

/// New, dense memory on the GPU.
struct Allocation {
    SharedArray shared;
    nb::object object; ///< The library's array, if a library allocated the memory.
};

class Call {
public:
    /// `arrays` are the call's arrays and tuples of arrays, inputs first. They decide its GPU, the
    /// kind of its results and, if none is given, its stream.
    Call(const StreamArgument& stream, const nb::handle* arrays, size_t count);
    Call(const StreamArgument& stream, std::initializer_list<nb::handle> arrays)
        : Call(stream, arrays.begin(), arrays.size())
    {
    }

    /// Protects the arrays from release under the queued work, also if the call has failed.
    ~Call();

    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    cuda::Stream& stream() { return stream_; }

    /// The stream that a later reader of a result must wait for.
    StreamArgument writer() const;
    void waitFor(const StreamArgument& writer);

    /// The description is valid until the call ends. It may be of host memory.
    Array read(nb::handle array) { return use(array, false); }

    /// For a host array, this returns a copy on the GPU, which finish() copies back.
    Array write(nb::handle array) { return use(array, true); }

    /// Returns the array itself, or a copy with the same strides if it is on the host.
    Array onDevice(const Array& array);

    void use(const cuda::GpuMat& image);

    /// Whether a new image is a GpuMat, and whether a new blob is a Tensor.
    bool makesGpuMats() const { return lead_ == nullptr || lead_->kind == Library::Kind::GpuMat; }
    bool makesTensors() const { return !leadIsOnHost() && (lead_ == nullptr || !lead_->allocates); }

    /// The memory stays until the call ends, and after that if it is published.
    const Allocation& allocate(const Shape& shape, int depth);

    /// Returns the allocation as an array of the caller's kind, with a shape of as many elements.
    /// With `channelsFirst`, the result is a view whose last axis has moved two places forward.
    nb::object publish(const Allocation& allocation, const Shape& shape,
                       bool channelsFirst = false);

    /// Runs the library's function. Other Python threads may run meanwhile.
    template <class Work>
    void run(Work work)
    {
        const WithoutGil othersMayRun;
        work(stream_);
    }

    /// Completes the outputs that are on the host.
    void finish();

    /// Finishes the call, and returns its result.
    nb::any returning(const nb::object& result)
    {
        finish();
        return nb::borrow<nb::any>(result);
    }

private:
    struct Mirror {
        nb::object given;
        HostArray host;
        Array device;
    };

    /// Makes a GPU current until the call ends.
    class DeviceScope {
    public:
        DeviceScope() = default;
        ~DeviceScope();
        DeviceScope(const DeviceScope&) = delete;
        DeviceScope& operator=(const DeviceScope&) = delete;

        void enter(int device);
        int current();

    private:
        int current_ = -1;
        int previous_ = -1;
    };

    bool leadIsOnHost() const;
    void notice(nb::handle array);
    void consider(nb::handle array);
    cudaStream_t chooseStream();
    cudaStream_t currentStreamOf(const Library& library);
    Array use(nb::handle array, bool writes);
    Array useHost(nb::handle array, bool writes);
    SharedArray useForeign(const Library& library, nb::handle array);
    void requireOwnDevice(const DLDevice& device);
    void join(cudaStream_t other);
    void hold(const SharedArray& shared);
    const Allocation& allocateOwn(const Shape& shape, int depth);
    void transfer(const Array& host, const Array& device, cudaMemcpyKind direction);
    void release();

    StreamArgument given_;
    /// The array whose kind the results take.
    nb::handle leadArray_;
    const Library* lead_ = nullptr;
    DLDevice leadDevice_{kDLCPU, 0};
    int leadRank_ = 0;

    DeviceScope device_;
    cuda::Stream stream_ = cuda::Stream::Null();
    cudaStream_t handle_ = nullptr; ///< That of `stream_`, but cudaStreamLegacy in place of null.
    bool waits_ = false;

    std::vector<cudaStream_t> joined_;
    std::vector<Owner> held_;
    int64_t heldBytes_ = 0;
    std::vector<nb::object> hostArrays_;
    std::vector<Mirror> mirrors_;
    std::list<Allocation> allocations_;
};

} // namespace cv::warpcv::python
