// SPDX-License-Identifier: Apache-2.0
// GpuMat, and the functions and classes that make one.
#include "arrays/tensor.hpp"
#include "classes/classes.hpp"
#include "classes/matrix_header.hpp"
#include "classes/transfers.hpp"
#include "define.hpp"
#include "opencv2/warpcv/arithm.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

namespace cv::warpcv::python {
namespace {

using Class = nb::class_<GpuMat>;

/// cv::cuda's pools are stacks, but Python frees objects in any order. So the buffers are ordinary
/// GpuMats, whose memory is cached anyway.
struct CachedBuffers {};

/// GpuMat's constructors would take a negative size for 0.
template <class... Dimension>
GpuMat created(TypeCode code, Dimension... sides)
{
    GpuMat image;
    image.create(sides..., code);
    return image;
}

template <class... Dimension, class... Annotation>
void bindMakers(nb::module_& module, Class& type, nb::class_<CachedBuffers>& pool,
                const Annotation&... size)
{
    type.def(
        "__init__",
        [](GpuMat* self, Dimension... sides, TypeCode code) {
            new (self) GpuMat(created(code, sides...));
        },
        size..., "type"_a);
    type.def(
        "__init__",
        [](GpuMat* self, Dimension... sides, TypeCode code, const Scalar& value) {
            GpuMat image = created(code, sides...);
            if (!image.empty())
                image.setTo(value);
            new (self) GpuMat(image);
        },
        size..., "type"_a, "s"_a);
    pool.def(
        "getBuffer",
        [](CachedBuffers& /*self*/, Dimension... sides, TypeCode code) {
            return created(code, sides...);
        },
        size..., "type"_a);
    module.def(
        "createGpuMatFromCudaMemory",
        [](Dimension... sides, TypeCode code, size_t address, size_t step) {
            return createGpuMatFromCudaMemory(sides..., code, address, step);
        },
        size..., "type"_a, "cudaMemoryAddress"_a, "step"_a = 0,
        "Wraps memory on the GPU, which the caller must keep alive.");
}

template <void (*Reserve)(int, int, int, OutputArray)>
GpuMat reserved(int rows, int cols, TypeCode code, const std::optional<GpuMat>& given)
{
    GpuMat image = given.value_or(GpuMat());
    Reserve(rows, cols, code, image);
    return image;
}

void bindConstruction(nb::module_& module, Class& type)
{
    nb::class_<CachedBuffers> pool(module, "BufferPool", "Makes GpuMats from cached memory.");
    pool.def(
        "__init__", [](CachedBuffers* self, const Stream& /*stream*/) { new (self) CachedBuffers; },
        "stream"_a);
    module.def(
        "setBufferPoolUsage", [](Flag on) { setBufferPoolUsage(on); }, "on"_a);
    module.def("setBufferPoolConfig", setBufferPoolConfig, "deviceId"_a, "stackSize"_a,
               "stackCount"_a);

    type.def(nb::init());
    type.def(nb::init<const GpuMat&>(), "m"_a);
    type.def(nb::init<const GpuMat&, Rect>(), "m"_a, "roi"_a);
    type.def(nb::init<const GpuMat&, Range, Range>(), "m"_a, "rowRange"_a, "colRange"_a);
    bindMakers<int, int>(module, type, pool, "rows"_a, "cols"_a);
    bindMakers<Size>(module, type, pool, "size"_a);
    type.def(
        "__init__",
        [](GpuMat* self, const nb::any& array) {
            GpuMat image;
            upload(image, array, {});
            new (self) GpuMat(image);
        },
        "arr"_a);
    type.def_static(
        "from_dlpack", [](const ArrayArgument& array) { return asGpuMat(array.object, {}); },
        "array"_a, "Shares an H x W or H x W x C array's memory, and keeps it alive.");
    const auto given = "arr"_a = nb::none();
    module.def("createContinuous", reserved<createContinuous>, "rows"_a, "cols"_a, "type"_a, given,
               "Returns a GpuMat that has no gaps between its rows.");
    module.def("ensureSizeIsEnough", reserved<ensureSizeIsEnough>, "rows"_a, "cols"_a, "type"_a,
               given, "Returns a GpuMat that reuses the memory of `arr`, if that is large enough.");
}

void bindTransfers(Class& type)
{
    type.def(
        "upload",
        [](GpuMat& self, const nb::any& array, const StreamArgument& stream) {
            upload(self, array, stream);
        },
        "arr"_a, "stream"_a = nb::none(), "Copies an array to the GPU.");
    type.def(
        "download",
        [](const GpuMat& self, const StreamObject& stream, const nb::any& output) {
            return download(self, output, stream);
        },
        "stream"_a, "dst"_a = nb::none(), "Copies the image to a NumPy array.");
    type.def(
        "download",
        [](const GpuMat& self, const nb::any& output, const StreamArgument& stream) {
            return download(self, output, stream);
        },
        "dst"_a = nb::none(), "stream"_a = nb::none(), "Copies the image to a NumPy array.");
}

void copy(In& self, Dst dst, Src mask, OnStream stream)
{
    warpcv::copyTo(*self.array, dst, mask, stream);
}

void convert(In& self, Dst dst, int rtype, double alpha, double beta, OnStream stream)
{
    warpcv::convertTo(*self.array, dst, rtype, alpha, beta, stream);
}

/// The overloads are those of every version of cv2.
void bindConversions(Class& type)
{
    const auto dst = "dst"_a;
    const auto stream = "stream"_a;
    const auto mask = "mask"_a;
    const auto alpha = "alpha"_a;
    const AsType rtype{"rtype"_a};
    const auto copyAll = +[](In& self, Dst to, OnStream on) { copy(self, to, noArray(), on); };
    define(type, "copyTo", copyAll, dst);
    define(type, "copyTo", copyAll, dst, stream);
    define(type, "copyTo", copy, dst, mask);
    define(type, "copyTo", copy, dst, mask, stream);

    define(type, "convertTo", convert, dst, rtype, alpha = 1.0, "beta"_a = 0.0);
    define(type, "convertTo", convert, dst, rtype, alpha = 1.0, "beta"_a = 0.0, stream);
    define(type, "convertTo", convert, dst, rtype, alpha, "beta"_a, stream);
    define(type, "convertTo", convert, dst, rtype, alpha, "beta"_a = 0.0, stream);
    define(type, "convertTo", convert, dst, rtype, alpha, "beta"_a = 0.0);

    const auto fill = +[](Out& self, Scalar value, Src where, OnStream on) {
        warpcv::setTo(*self.array, value, where, on);
    };
    define(type, "setTo", fill, "s"_a, mask = nb::none());
    define(type, "setTo", fill, "s"_a, mask = nb::none(), stream);

    type.def("clone", &GpuMat::clone);
    type.def(
        "assignTo",
        [](const GpuMat& self, GpuMat& other, TypeCode code) { self.assignTo(other, code); }, "m"_a,
        "type"_a = -1);
}

void bindViews(Class& type)
{
    type.def("row", &GpuMat::row, "y"_a)
        .def("col", &GpuMat::col, "x"_a)
        .def("rowRange", nb::overload_cast<int, int>(&GpuMat::rowRange, nb::const_), "startrow"_a,
             "endrow"_a)
        .def("rowRange", nb::overload_cast<Range>(&GpuMat::rowRange, nb::const_), "r"_a)
        .def("colRange", nb::overload_cast<int, int>(&GpuMat::colRange, nb::const_), "startcol"_a,
             "endcol"_a)
        .def("colRange", nb::overload_cast<Range>(&GpuMat::colRange, nb::const_), "r"_a)
        .def(
            "locateROI",
            [](const GpuMat& self) {
                std::pair<Size, Point> place;
                self.locateROI(place.first, place.second);
                return place;
            },
            "Returns the size of the whole image, and this part's position in it.")
        .def("adjustROI", &GpuMat::adjustROI, "dtop"_a, "dbottom"_a, "dleft"_a, "dright"_a,
             nb::rv_policy::copy)
        .def("updateContinuityFlag", &GpuMat::updateContinuityFlag)
        .def(
            "cudaPtr", [](const GpuMat& self) { return reinterpret_cast<uintptr_t>(self.data); },
            "Returns the address of the first pixel.");
}

} // namespace

void bindGpuMat(nb::module_& module)
{
    Class type(module, "GpuMat", "An image in the GPU's memory, as cv2.cuda.GpuMat.");
    bindConstruction(module, type);
    bindMatrixHeader(type);
    bindTransfers(type);
    bindConversions(type);
    bindViews(type);
    // Work without a stream is finished, or queued on the default stream.
    bindExport(type, [](nb::handle self) {
        return Tensor::of(nb::cast<const GpuMat&>(self), {cudaStreamLegacy, nb::none()});
    });
}

} // namespace cv::warpcv::python
