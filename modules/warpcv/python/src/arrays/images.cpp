// SPDX-License-Identifier: Apache-2.0
#include "arrays/images.hpp"

#include "arrays/core_objects.hpp"
#include "opencv2/warpcv/arithm.hpp"
#include "opencv2/warpcv/element_depth.hpp"
#include "opencv2/warpcv/layout.hpp"

namespace cv::warpcv::python {
namespace {

std::vector<cuda::GpuMat> planesOf(const Images& images, int index)
{
    std::vector<cuda::GpuMat> planes(images.channels());
    for (int channel = 0; channel < images.channels(); ++channel)
        planes[channel] = images.plane(channel).gpuMat(index);
    return planes;
}

size_t rowStepOf(const Images& images)
{
    return images.size().height > 1 ? images.pixels.steps[1] : int64_t{Mat::AUTO_STEP};
}

/// Whether the strides show an N x C x H x W view of interleaved pixels, and no N x H x W x C
/// array.
bool isPermutedView(const Array& array)
{
    return !array.isDense(2) && array.shape[1] > 1 && array.withAxisMoved(1, 3).isDense(2);
}

void requireEqualResults(bool areEqual)
{
    if (!areEqual)
        fail(Error::StsBadSize, "this function's result varies in size, so it takes no batch");
}

void requireElements(const Array& array)
{
    if (array.empty())
        fail(Error::StsBadSize, "an array of " + array.shape.text() + " is empty");
}

} // namespace

Images::Images(const Array& array, ChannelAxis hint) : pixels(array)
{
    requireElements(array);
    if (pixels.shape.dims == 1)
        pixels = pixels.withNewAxis(0);
    if (pixels.shape.dims == 2)
        pixels = pixels.withNewAxis(2);
    form.isBatch = pixels.shape.dims == 4;
    if (!form.isBatch)
        pixels = pixels.withNewAxis(0);
    form.count = pixels.shape[0];
    form.channelsFirst = hint != ChannelAxis::Last && pixels.shape[1] <= kMaxPlanes &&
                         (pixels.shape[3] > kMaxPlanes || isPermutedView(pixels) ||
                          hint == ChannelAxis::LikelyFirst);
    if (form.channelsFirst)
        pixels = pixels.withAxisMoved(1, 3);
}

int Images::type() const
{
    if (pixels.depth == DEPTH_16BF)
        fail(Error::StsUnsupportedFormat, "an image cannot have the depth bfloat16");
    if (channels() > CV_CN_MAX)
        fail(Error::StsBadSize, cv::format("an image has %d channels", channels()));
    return CV_MAKETYPE(pixels.depth, channels());
}

bool Images::isInterleaved() const
{
    const int64_t rowBytes = int64_t{size().width} * channels() * pixels.elementBytes();
    return pixels.isDense(2) && (size().height == 1 || pixels.steps[1] >= rowBytes);
}

bool Images::isPlanar() const
{
    return channels() <= kMaxPlanes && plane(0).isInterleaved();
}

cuda::GpuMat Images::gpuMat(int index) const
{
    return {size(), type(), pixels.data + index * pixels.steps[0], rowStepOf(*this)};
}

Mat Images::mat(int index) const
{
    return {size(), type(), pixels.data + index * pixels.steps[0], rowStepOf(*this)};
}

Images interleavedOnDevice(Call& call, const Images& images)
{
    const Images source(call.onDevice(images.pixels), images.form);
    if (source.isInterleaved())
        return source;
    if (!source.isPlanar())
        fail(Error::BadStep, "an image's rows must have no gaps, and run forwards; make the array "
                             "contiguous");
    Images copy(call.allocate(source.pixels.shape, source.pixels.depth).shared.array, source.form);
    call.run([&](cuda::Stream& stream) {
        for (int index = 0; index < source.form.count; ++index)
            warpcv::merge(planesOf(source, index), copy.gpuMat(index), stream);
    });
    return copy;
}

InputImage::InputImage(Call& call, nb::handle given) : call_(call)
{
    if (given.is_none())
        return;
    if (const cuda::GpuMat* own = gpuMatIn(given)) {
        call.use(*own);
        device_ = *own;
        array_ = _InputArray(device_);
        return;
    }
    const Array array = call.read(given);
    // A list of points or descriptors may have no rows.
    if (array.shape.dims > 0 && array.shape.dims < kMaxDims && array.shape[0] == 0)
        return;
    const Images images(array);
    images_ = images.isInterleaved() ? images : interleavedOnDevice(call, images);
}

const _InputArray& InputImage::select(int index)
{
    if (!images_)
        return array_;
    index = images_->form.isBatch ? index : 0;
    if (images_->pixels.onHost)
        array_ = _InputArray(host_ = images_->mat(index));
    else
        array_ = _InputArray(device_ = images_->gpuMat(index));
    return array_;
}

void InputImage::keepApartFrom(const Images& output)
{
    if (!images_ && device_.empty())
        return;
    const Images source = images_ ? *images_ : Images(Array::of(device_), ChannelAxis::Last);
    const Array& read = source.pixels;
    const Array& written = output.pixels;
    const bool inPlace =
        read.data == written.data && read.shape == written.shape && read.steps == written.steps;
    if (read.onHost || inPlace || !read.mayOverlap(written))
        return;
    const Images copy(call_.allocate(read.shape, read.depth).shared.array, source.form);
    call_.run([&](cuda::Stream& stream) {
        for (int index = 0; index < source.form.count; ++index)
            warpcv::copyTo(source.gpuMat(index), copy.gpuMat(index), stream);
    });
    images_ = copy;
}

cuda::GpuMat InputImage::single()
{
    if (form().count != 1)
        fail(Error::StsBadSize, "this function takes one image, and not a batch");
    return images_ ? interleavedOnDevice(call_, *images_).gpuMat(0) : device_;
}

InputList::InputList(Call& call, nb::handle given) : call_(call)
{
    std::vector<std::pair<size_t, Array>> unclear;
    const auto add = [&](const Array& array, nb::handle owner) {
        if (array.shape.dims == kMaxDims)
            fail(Error::StsBadSize, "an image in a list has 4 dimensions; it must have 2 or 3");
        const bool isGpuMat = gpuMatIn(owner) != nullptr;
        const Images& image =
            images_.emplace_back(array, isGpuMat ? ChannelAxis::Last : ChannelAxis::LikelyLast);
        if (!isGpuMat && array.shape.dims == 3 && !image.form.channelsFirst &&
            array.shape[0] <= kMaxPlanes)
            unclear.emplace_back(images_.size() - 1, array);
    };
    if (nb::isinstance<nb::tuple>(given)) {
        images_.reserve(nb::len(given));
        for (const nb::handle item : nb::borrow<nb::tuple>(given))
            add(call.read(item), item);
        // A very narrow crop fits either layout, so it takes that of the other images.
        const auto planar = static_cast<size_t>(
            std::count_if(images_.begin(), images_.end(),
                          [](const Images& image) { return image.form.channelsFirst; }));
        if (planar != 0 && planar + unclear.size() == images_.size()) {
            for (const auto& [index, array] : unclear)
                images_[index] = Images(array, ChannelAxis::LikelyFirst);
        }
        return;
    }
    const Array stack = call.onDevice(call.read(given));
    if (stack.shape.dims < kMaxDims) {
        add(stack, given);
        return;
    }
    images_.reserve(stack.shape[0]);
    for (int index = 0; index < stack.shape[0]; ++index)
        add(stack.at(0, index), given);
}

std::vector<Form> InputList::forms() const
{
    std::vector<Form> list(images_.size());
    std::transform(images_.begin(), images_.end(), list.begin(),
                   [](const Images& image) { return image.form; });
    return list;
}

std::vector<cuda::GpuMat> InputList::gpuMats() const
{
    std::vector<cuda::GpuMat> list;
    list.reserve(images_.size());
    for (const Images& image : images_)
        list.push_back(interleavedOnDevice(call_, image).gpuMat(0));
    return list;
}

OutputImage::OutputImage(Call& call, nb::handle given, const std::optional<Form>& form)
    : call_(call), given_(given), form_(form.value_or(Form())), givenGpuMat_(gpuMatIn(given))
{
    if (givenGpuMat_ != nullptr) {
        if (form_.isBatch)
            fail(Error::StsBadSize, "a GpuMat cannot hold the result for a batch");
        call.use(*givenGpuMat_);
        image_ = *givenGpuMat_;
        return;
    }
    if (!given.is_none()) {
        const Images images(call.write(given));
        form_ = form.value_or(images.form);
        if (images.form.count != form_.count)
            fail(Error::StsUnmatchedSizes,
                 cv::format("the output has %d images, which does not fit a result of %d",
                            images.form.count, form_.count));
        written_ = interleavedOnDevice(call, images);
        if (!images.isInterleaved())
            planar_ = images;
        image_ = written_->gpuMat(0);
    }
    if (!given.is_none() || !call.makesGpuMats() || form_.isBatch)
        image_.allocator = this;
}

const _InputOutputArray& OutputImage::select(int index)
{
    if (written_) {
        image_ = written_->gpuMat(index);
        image_.allocator = this;
        return array_ = _InputOutputArray(std::as_const(image_));
    }
    // The function creates each image of a new batch, and so clears what lies outside a mask.
    if (index > 0) {
        requireEqualResults(fillsAllocation());
        image_.release();
    }
    index_ = index;
    return array_ = _InputOutputArray(image_);
}

int64_t OutputImage::bytesOfOne() const
{
    return allocation_->shared.array.bytes() / form_.count;
}

Shape OutputImage::shapeFor(int rows, int cols, int channels) const
{
    Shape shape;
    if (form_.isBatch)
        shape.append(form_.count);
    const bool leadsWithOne = form_.channelsFirst && channels == 1;
    if (leadsWithOne)
        shape.append(1);
    shape.append(rows);
    shape.append(cols);
    if (channels > 1 || (form_.isBatch && !leadsWithOne))
        shape.append(channels);
    return shape;
}

bool OutputImage::allocate(cuda::GpuMat* image, int rows, int cols, size_t elemSize)
{
    if (written_)
        fail(Error::StsUnmatchedSizes,
             cv::format("the output is %dx%d %s, which does not fit the %dx%d %s result",
                        written_->size().width, written_->size().height,
                        typeToString(written_->type()).c_str(), cols, rows,
                        typeToString(image->type()).c_str()));
    if (index_ == 0) {
        const nb::gil_scoped_acquire callsPython;
        allocation_ = &call_.allocate(shapeFor(rows, cols, image->channels()), image->depth());
    }
    requireEqualResults(static_cast<int64_t>(elemSize) * rows * cols == bytesOfOne());
    image->data = allocation_->shared.array.data + index_ * bytesOfOne();
    image->step = cols * elemSize;
    image->refcount = nullptr;
    return true;
}

bool OutputImage::fillsAllocation() const
{
    return allocation_ != nullptr &&
           image_.data == allocation_->shared.array.data + index_ * bytesOfOne() &&
           Array::of(image_).isDense() && Array::of(image_).bytes() == bytesOfOne();
}

nb::object OutputImage::finishNew()
{
    if (!fillsAllocation()) {
        requireEqualResults(form_.count == 1);
        // The function has used only part of its memory, as when it finds few lines.
        const cuda::GpuMat part = image_;
        const Shape shape = shapeFor(part.rows, part.cols, part.channels());
        allocation_ = &call_.allocate(shape, part.depth());
        const cuda::GpuMat whole(part.size(), part.type(), allocation_->shared.array.data);
        if (!part.empty())
            call_.run([&](cuda::Stream& stream) { warpcv::copyTo(part, whole, stream); });
    }
    return call_.publish(*allocation_, shapeFor(image_.rows, image_.cols, image_.channels()),
                         form_.channelsFirst && image_.channels() > 1);
}

nb::object OutputImage::finish()
{
    if (givenGpuMat_ != nullptr) {
        const bool same = image_.data == givenGpuMat_->data &&
                          image_.size() == givenGpuMat_->size() &&
                          image_.type() == givenGpuMat_->type();
        return same ? nb::borrow(given_) : objectOf(image_);
    }
    if (given_.is_none())
        return call_.makesGpuMats() && !form_.isBatch ? objectOf(image_) : finishNew();
    if (planar_) {
        call_.run([&](cuda::Stream& stream) {
            for (int index = 0; index < form_.count; ++index)
                warpcv::split(written_->gpuMat(index), planesOf(*planar_, index).data(), stream);
        });
    }
    return nb::borrow(given_);
}

OutputList::OutputList(Call& call, nb::handle given, const std::vector<Form>& forms) : call_(call)
{
    const size_t available = given.is_none() ? 0 : nb::len(given);
    for (size_t index = 0; index < forms.size(); ++index) {
        const nb::handle item = index < available
                                    ? PyTuple_GetItem(given.ptr(), static_cast<Py_ssize_t>(index))
                                    : Py_None;
        images_.push_back(outputs_.emplace_back(call, item, forms[index]).image());
    }
}

nb::list OutputList::finish()
{
    nb::list results;
    auto image = images_.begin();
    for (OutputImage& output : outputs_) {
        output.image() = *image++;
        results.append(output.finish());
    }
    call_.finish();
    return results;
}

} // namespace cv::warpcv::python
