// SPDX-License-Identifier: Apache-2.0
#include "arrays/call.hpp"

#include "arrays/core_objects.hpp"
#include "arrays/tensor.hpp"
#include "opencv2/warpcv/element_depth.hpp"

#include <algorithm>

namespace cv::warpcv::python {
namespace {

/// If a call mixes kinds of array, its results take the kind with the highest rank.
enum Rank { kHostRank = 1, kGpuMatRank, kTensorRank, kAnyLibraryRank, kLibraryWithStreamsRank };

Rank rankOf(const Library& library, const DLDevice& device)
{
    if (library.kind == Library::Kind::GpuMat)
        return kGpuMatRank;
    if (!isOnGpu(device))
        return kHostRank;
    if (library.kind == Library::Kind::Tensor)
        return kTensorRank;
    return library.hasStreams ? kLibraryWithStreamsRank : kAnyLibraryRank;
}

int storageDepth(int depth)
{
    return depth == DEPTH_16BF ? CV_16U : depth;
}

} // namespace

Call::DeviceScope::~DeviceScope()
{
    if (previous_ >= 0)
        cudaSetDevice(previous_);
}

void Call::DeviceScope::enter(int device)
{
    if (device == current())
        return;
    check(cudaSetDevice(device));
    previous_ = std::exchange(current_, device);
}

int Call::DeviceScope::current()
{
    if (current_ < 0)
        current_ = cuda::getDevice();
    return current_;
}

Call::Call(const StreamArgument& stream, const nb::handle* arrays, size_t count) : given_(stream)
{
    std::for_each(arrays, arrays + count, [&](nb::handle array) { notice(array); });
    const auto handle = reinterpret_cast<uintptr_t>(chooseStream());
    waits_ = handle == 0;
    handle_ = streamAt(handle);
    if (const cuda::Stream* own = given_.isGiven() ? streamIn(given_.object) : nullptr)
        stream_ = *own;
    else if (!waits_)
        stream_ = cuda::wrapStream(handle);
}

Call::~Call()
{
    try {
        release();
    } catch (const Exception&) {
        // CUDA has failed, so no queued work will use the arrays. The next call reports it.
    }
}

void Call::release()
{
    if (waits_ && std::uncaught_exceptions() == 0)
        return;
    if (!hostArrays_.empty() && !isCapturing(handle_))
        run([](cuda::Stream& stream) { stream.waitForCompletion(); });
    if (joined_.empty() && held_.empty())
        return;
    // A graph runs later, so its owner must keep its arrays.
    const bool capturing = isCapturing(handle_);
    for (cudaStream_t other : joined_) {
        if (!capturing || isCapturing(other))
            order(handle_, other);
    }
    if (!held_.empty() && !capturing)
        holdUntilFinished(handle_, std::move(held_), heldBytes_);
}

bool Call::leadIsOnHost() const
{
    return leadRank_ == kHostRank;
}

void Call::notice(nb::handle array)
{
    if (!nb::isinstance<nb::tuple>(array))
        return consider(array);
    for (const nb::handle item : nb::borrow<nb::tuple>(array))
        consider(item);
}

void Call::consider(nb::handle array)
{
    const Library* library = leadRank_ < kLibraryWithStreamsRank ? Library::of(array) : nullptr;
    if (library == nullptr)
        return;
    const DLDevice device = library->deviceOf(array);
    if (const Rank rank = rankOf(*library, device); rank > leadRank_) {
        lead_ = library;
        leadArray_ = array;
        leadRank_ = rank;

        leadDevice_ = device;
    }
}

cudaStream_t Call::chooseStream()
{
    if (leadDevice_.device_type == kDLCUDA)
        device_.enter(leadDevice_.device_id);
    if (given_.isGiven() || leadRank_ < kAnyLibraryRank)
        return given_.handle;
    if (lead_->hasStreams)
        return lead_->currentStream(device_.current());
    // An immutable library gets its results through DLPack, which orders them. Any other could
    // read an output on a stream that is not known here, so the call must wait.
    return lead_->immutable ? cudaStreamLegacy : nullptr;
}

StreamArgument Call::writer() const
{
    if (waits_ || given_.isGiven())
        return given_;
    return {handle_,
            lead_->hasStreams ? lead_->currentStreamObject(leadDevice_.device_id) : nb::none()};
}

void Call::waitFor(const StreamArgument& writer)
{
    if (writer.handle != nullptr)
        order(writer.handle, handle_);
}

void Call::join(cudaStream_t other)
{
    if (other == handle_ || std::find(joined_.begin(), joined_.end(), other) != joined_.end())
        return;
    order(other, handle_);
    joined_.push_back(other);
}

void Call::hold(const SharedArray& shared)
{
    held_.push_back(shared.owner);
    heldBytes_ += shared.array.bytes();
}

void Call::requireOwnDevice(const DLDevice& device)
{
    if (device.device_type == kDLCUDA && device.device_id != device_.current())
        fail(Error::StsBadArg, cv::format("one array is on GPU %d, and another is on GPU %d",
                                          device_.current(), device.device_id));
}

void Call::use(const cuda::GpuMat& image)
{
    // Without a stream, a GpuMat's user expects it to be ordered with upload and download.
    if (!given_.isGiven())
        join(cudaStreamLegacy);
    if (isImported(image))
        hold({Array::of(image), std::make_shared<cuda::GpuMat>(image)});
}

SharedArray Call::useForeign(const Library& library, nb::handle array)
{
    if (!library.hasStreams) {
        SharedArray shared = importArray(array, isCapturing(handle_) ? nullptr : handle_);
        hold(shared);
        return shared;
    }
    SharedArray shared = library.table != nullptr
                             ? SharedArray{arrayOf(describe(*library.table, array)), nullptr}
                             : importArray(array, nullptr);
    join(currentStreamOf(library));
    return shared;
}

cudaStream_t Call::currentStreamOf(const Library& library)
{
    return &library == lead_ && !given_.isGiven() ? handle_
                                                  : library.currentStream(device_.current());
}

Array Call::useHost(nb::handle array, bool writes)
{
    // Making such a view contiguous would lose the strides, which alone show where its channels
    // are.
    const nb::object pixels = Library::helper("pixels_of_narrow_view")(array);
    const nb::object given = pixels.is_none() ? nb::borrow(array) : pixels;
    const HostArray host(given);
    hostArrays_.push_back(host.object);
    if (writes) {
        Library::helper("require_writable")(given, host.object);
        mirrors_.push_back({given, host, onDevice(host.array)});
    }
    const Array& used = writes ? mirrors_.back().device : host.array;
    return pixels.is_none() ? used : used.withAxisMoved(used.shape.dims - 1, used.shape.dims - 3);
}

Array Call::use(nb::handle array, bool writes)
{
    const Library* library = Library::of(array);
    if (library == nullptr)
        throw nb::type_error(
            cv::format("expected an array, not %s", nb::inst_name(array).c_str()).c_str());
    if (library->kind == Library::Kind::GpuMat) {
        const cuda::GpuMat& image = *gpuMatIn(array);
        use(image);
        return Array::of(image);
    }
    const DLDevice device = array.is(leadArray_) ? leadDevice_ : library->deviceOf(array);
    if (!isOnGpu(device))
        return useHost(array, writes);
    requireOwnDevice(device);
    if (library->kind == Library::Kind::Tensor) {
        auto& tensor = nb::cast<Tensor&>(array);
        waitFor(tensor.writer);
        if (writes)
            tensor.writer = writer();
        if (tensor.isImported)
            hold(tensor.shared);
        return tensor.shared.array;
    }
    const SharedArray shared = useForeign(*library, array);
    if (writes && (shared.readOnly || library->immutable))
        throw nb::value_error("the output is read-only");
    // The array may have been allocated on another stream than the current one.
    if (library->recordsUses)
        library->recordUse(array, device_.current(), currentStreamOf(*library));
    else if (library->hasStreams)
        hold(shared);
    return shared.array;
}

Array Call::onDevice(const Array& array)
{
    if (!array.onHost)
        return array;
    Array copy = allocateOwn(array.shape, array.depth).shared.array;
    // A host array has no gaps, but its axes may be in any order.
    copy.steps = array.steps;
    transfer(array, copy, cudaMemcpyHostToDevice);
    return copy;
}

void Call::transfer(const Array& host, const Array& device, cudaMemcpyKind direction)
{
    if (host.empty())
        return;
    const Shape& shape = host.shape;
    const int64_t lastTwo =
        int64_t{shape[shape.dims - 1]} * (shape.dims > 2 ? shape[shape.dims - 2] : 1);
    const int64_t rows = shape.elements() / lastTwo;
    if (std::max(rows, lastTwo) > INT_MAX)
        fail(Error::StsOutOfRange, "a host array of " + shape.text() + " is too large to copy");
    const Mat matrix(static_cast<int>(rows), static_cast<int>(lastTwo), storageDepth(host.depth),
                     host.data);
    cuda::GpuMat image(matrix.size(), matrix.type(), device.data);
    run([&](cuda::Stream& stream) {
        if (direction == cudaMemcpyHostToDevice) {
            image.upload(matrix, stream);
        } else {
            image.download(matrix, stream);
            stream.waitForCompletion();
        }
    });
}

const Allocation& Call::allocateOwn(const Shape& shape, int depth)
{
    if (shape.elements() == 0)
        return allocations_.emplace_back(Allocation{{Array::dense(nullptr, shape, depth), {}}, {}});
    const cuda::GpuMatND::SizeArray sizes(shape.sizes.begin(), shape.sizes.begin() + shape.dims);
    const auto memory = std::make_shared<cuda::GpuMatND>(sizes, storageDepth(depth));
    return allocations_.emplace_back(
        Allocation{{Array::dense(memory->getDevicePtr(), shape, depth), memory}, {}});
}

const Allocation& Call::allocate(const Shape& shape, int depth)
{
    if (depth < 0 || depth > DEPTH_16BF)
        fail(Error::StsUnsupportedFormat, cv::format("%d is not a depth", depth));
    if (leadIsOnHost() || makesTensors())
        return allocateOwn(shape, depth);
    Allocation& made = allocations_.emplace_back();
    made.object =
        lead_->adapter.attr("empty")(tupleOf(shape), depth, leadArray_, device_.current());
    if (shape.elements() == 0) {
        made.shared.array = Array::dense(nullptr, shape, depth);
        return made;
    }
    // The library may have queued work on this memory since the streams were last joined.
    if (lead_->hasStreams)
        order(currentStreamOf(*lead_), handle_);
    made.shared = useForeign(*lead_, made.object);
    // JAX makes 32-bit elements in place of 64-bit ones, unless it is configured otherwise.
    if (made.shared.array.depth != depth)
        throw nb::type_error("the array's library does not make arrays of the result's type");
    return made;
}

nb::object Call::publish(const Allocation& allocation, const Shape& shape, bool channelsFirst)
{
    const Array& whole = allocation.shared.array;
    const Array array = Array::dense(whole.data, shape, whole.depth);
    const auto tensorOf = [&](const Array& view) {
        return nb::cast(Tensor{{view, allocation.shared.owner}, device_.current(), writer()});
    };
    if (makesTensors())
        return tensorOf(channelsFirst ? array.withAxisMoved(shape.dims - 1, shape.dims - 3)
                                      : array);

    nb::object result = allocation.object;
    if (leadIsOnHost()) {
        const HostArray host(shape, array.depth);
        transfer(host.array, array, cudaMemcpyDeviceToHost);
        return lead_->adapter.attr("from_host")(host.object, channelsFirst);
    }
    if (lead_->immutable && !array.empty())
        result = lead_->adapter.attr("adopt")(tensorOf(array));
    else if (shape != whole.shape)
        result = result.attr("reshape")(tupleOf(shape));
    return channelsFirst ? lead_->adapter.attr("channels_first")(result) : result;
}

void Call::finish()
{
    for (const Mirror& mirror : mirrors_) {
        transfer(mirror.host.array, mirror.device, cudaMemcpyDeviceToHost);
        Library::helper("copy_back")(mirror.given, mirror.host.object);
    }
}

} // namespace cv::warpcv::python
