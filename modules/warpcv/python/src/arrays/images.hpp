// SPDX-License-Identifier: Apache-2.0
// Turns arrays of any library and layout into the interleaved images that the library takes, and
// the library's images into arrays of the caller's kind.
#pragma once

#include "arrays/call.hpp"

#include <optional>

namespace cv::warpcv::python {

/// The most channels that an image may have if they come first.
constexpr int kMaxPlanes = 4;

/// A list of arrays, as Python gets it.
using ResultList = nb::typed<nb::list, nb::any>;

/// How an array's axes are laid out, which a result copies from its source.
struct Form {
    int count = 1;
    bool isBatch = false;
    bool channelsFirst = false;
};

/// What is known of an array's axes, apart from its shape and strides.
enum class ChannelAxis : uint8_t { Last, LikelyLast, LikelyFirst };

/// An array seen as N x H x W x C, whatever its own axes and strides are.
struct Images {
    /// An array has its channels first if there are at most 4 of them, and either its last size is
    /// over 4, it is a permuted view of interleaved pixels, or `hint` says that it is likely.
    explicit Images(const Array& array, ChannelAxis hint = ChannelAxis::LikelyLast);
    Images(const Array& inOrder, const Form& original) : pixels(inOrder), form(original) {}

    Size size() const { return {pixels.shape[2], pixels.shape[1]}; }
    int channels() const { return pixels.shape[3]; }
    int type() const;

    bool isInterleaved() const;
    bool isPlanar() const;

    /// These need interleaved pixels.
    cuda::GpuMat gpuMat(int index) const;
    Mat mat(int index) const;

    Images plane(int channel) const { return {pixels.sliceAt(3, channel), form}; }

    Array pixels;
    Form form;
};

/// Returns the images themselves if they are interleaved and on the GPU, and otherwise a copy.
Images interleavedOnDevice(Call& call, const Images& images);

/// A GpuMat, None, or an array of one image or a batch.
class InputImage {
public:
    InputImage(Call& call, nb::handle given);

    Form form() const { return images_ ? images_->form : Form(); }

    /// An array that is no batch serves for every index. A host image stays on the host.
    const _InputArray& select(int index);

    /// Copies the images if writing one image of `output` could change another that is yet to be
    /// read.
    void keepApartFrom(const Images& output);

    /// Returns the one image, which is uploaded if it is on the host.
    cuda::GpuMat single();

private:
    Call& call_;
    std::optional<Images> images_;
    cuda::GpuMat device_;
    Mat host_;
    _InputArray array_;
};

/// A tuple of images, an array of four dimensions, or one image.
class InputList {
public:
    InputList(Call& call, nb::handle given);

    /// The images as they were given, which may be planar or on the host.
    const std::vector<Images>& images() const { return images_; }

    std::vector<cuda::GpuMat> gpuMats() const;
    std::vector<Form> forms() const;

private:
    Call& call_;
    std::vector<Images> images_;
};

/// The caller's output, or None for a new one. A GpuMat that does not fit is replaced, as in cv2,
/// but any other array must fit.
class OutputImage : private cuda::GpuMat::Allocator {
public:
    /// `form` is that of the inputs. Without one, a given output has its own.
    OutputImage(Call& call, nb::handle given, const std::optional<Form>& form);

    OutputImage(const OutputImage&) = delete;
    OutputImage& operator=(const OutputImage&) = delete;

    const Form& form() const { return form_; }

    /// The memory that the function writes, if the caller gave an array that is no GpuMat.
    const std::optional<Images>& written() const { return written_; }

    /// Call this for each image of a batch in turn.
    const _InputOutputArray& select(int index);

    /// The image that was last selected, or the first.
    cuda::GpuMat& image() { return image_; }

    /// Returns the given array, or the new one.
    nb::object finish();

private:
    bool allocate(cuda::GpuMat* image, int rows, int cols, size_t elemSize) override;
    void free(cuda::GpuMat* /*image*/) override {}

    Shape shapeFor(int rows, int cols, int channels) const;
    int64_t bytesOfOne() const;
    bool fillsAllocation() const;
    nb::object finishNew();

    Call& call_;
    nb::handle given_;
    Form form_;
    const cuda::GpuMat* givenGpuMat_ = nullptr;
    std::optional<Images> planar_;  ///< The caller's planes, if the work goes through a copy.
    std::optional<Images> written_; ///< Where each image of a given output goes.
    const Allocation* allocation_ = nullptr;
    int index_ = 0;
    cuda::GpuMat image_;
    _InputOutputArray array_;
};

/// The outputs of a function that takes a std::vector of GpuMats. Missing ones are made new.
class OutputList {
public:
    OutputList(Call& call, nb::handle given, const std::vector<Form>& forms);

    std::vector<cuda::GpuMat>& images() { return images_; }

    nb::list finish();

private:
    Call& call_;
    std::list<OutputImage> outputs_;
    std::vector<cuda::GpuMat> images_;
};

} // namespace cv::warpcv::python
