// SPDX-License-Identifier: Apache-2.0
#include "casters.hpp"

#include <climits>

namespace cv::warpcv::python {
namespace {

constexpr int kShiftInOpenCv4 = 3;
constexpr int kShiftInOpenCv5 = 5;

/// The position of the channel count within a type's number, as Python's caller knows it.
int channelShiftInPython()
{
    // Neither is ever released.
    static const nb::handle modules = PyImport_GetModuleDict();
    static int shiftOfCv2 = 0;
    if (shiftOfCv2 != 0)
        return shiftOfCv2;
    const nb::handle cv2 = PyDict_GetItemString(modules.ptr(), "cv2");
    int twoChannels = 0;
    if (!cv2.is_valid() || !nb::try_cast(nb::getattr(cv2, "CV_8UC2", nb::none()), twoChannels))
        return kShiftInOpenCv4;
    return shiftOfCv2 = twoChannels == 1 << kShiftInOpenCv5 ? kShiftInOpenCv5 : kShiftInOpenCv4;
}

bool isSequence(nb::handle given)
{
    return PySequence_Check(given.ptr()) != 0 && !nb::isinstance<nb::str>(given) &&
           !nb::isinstance<nb::bytes>(given);
}

bool readNumber(nb::handle given, double& number, bool integer)
{
    int whole = 0;
    if (!integer)
        return !isSequence(given) && nb::try_cast(given, number);
    const bool read = nb::try_cast(given, whole);
    number = whole;
    return read;
}

} // namespace

bool ArrayArgument::read(nb::handle given)
{
    object = given;
    return given.is_none() || Library::of(given) != nullptr;
}

bool ListArgument::read(nb::handle given)
{
    if (given.is_none()) {
        object = nb::none();
        return true;
    }
    if (Library::of(given) != nullptr || !isSequence(given))
        return false;
    object = nb::tuple(given);
    return true;
}

bool ArraysArgument::read(nb::handle given)
{
    if (Library::of(given) == nullptr)
        return ListArgument::read(given);
    object = nb::borrow(given);
    return true;
}

bool StreamObject::read(nb::handle given)
{
    return !nb::isinstance<nb::int_>(given) && StreamArgument::read(given);
}

bool Flag::read(nb::handle given)
{
    if (PyIndex_Check(given.ptr()) == 0 || isSequence(given)) {
        // NumPy's bool is no integer.
        if (!nb::cast<bool>(Library::helper("is_numpy_bool")(given)))
            return false;
    }
    value = static_cast<bool>(nb::bool_(given));
    return true;
}

int TypeCode::forPython(int type)
{
    return CV_MAT_DEPTH(type) | (CV_MAT_CN(type) - 1) << channelShiftInPython();
}

bool TypeCode::read(nb::handle given)
{
    if (!nb::try_cast(given, value))
        return false;
    if (value < 0)
        return true;
    // OpenCV 5 gives no meaning to the numbers that OpenCV 4 has for three and four channels. They
    // may have been taken from WarpCV's constants before cv2 was imported.
    const bool isOfVersion4 = value >= 2 << kShiftInOpenCv4 && value < 4 << kShiftInOpenCv4;
    const int shift = isOfVersion4 ? kShiftInOpenCv4 : channelShiftInPython();
    const int depth = value & ((1 << shift) - 1);
    const int channels = (value >> shift) + 1;
    value = CV_MAKETYPE(depth, std::min(channels, CV_CN_MAX));
    return depth <= CV_16F && channels <= CV_CN_MAX;
}

bool Channels::read(nb::handle given)
{
    if (double every = 0; readNumber(given, every, false)) {
        values = Scalar::all(every);
        count = Scalar::channels;
    } else {
        count = readNumbers(given, values.val, Scalar::channels, false);
    }
    return count > 0;
}

PerChannel Channels::over(const Scalar& rest) const
{
    Scalar result = rest;
    std::copy(values.val, values.val + count, result.val);
    return result;
}

bool BlobParams::read(nb::handle given)
{
    if (given.is_none() || nb::try_cast(given, value))
        return true;
    const auto number = [&](const char* name) { return nb::cast<int>(given.attr(name)); };
    const auto scalar = [&](const char* name) { return nb::cast<Scalar>(given.attr(name)); };
    value = Image2BlobParams(scalar("scalefactor"), nb::cast<Size>(given.attr("size")),
                             scalar("mean"), nb::cast<Flag>(given.attr("swapRB")), number("ddepth"),
                             number("datalayout"), number("paddingmode"), scalar("borderValue"));
    return true;
}

int readNumbers(nb::handle given, double* numbers, int capacity, bool integers)
{
    int count = 0;
    const bool read =
        isSequence(given) && succeeds([&] {
            for (const nb::handle item : given) {
                if (count == capacity || !readNumber(item, numbers[count++], integers))
                    return false;
            }
            return true;
        });
    return read ? count : 0;
}

bool readScalar(nb::handle given, Scalar& scalar)
{
    scalar = {};
    return given.is_none() || readNumber(given, scalar[0], false) ||
           readNumbers(given, scalar.val, Scalar::channels, false) > 0;
}

bool readMatrix(nb::handle given, Mat& matrix)
{
    if (!given.is_none())
        matrix = HostArray(given).mat().clone();
    return true;
}

nb::object numpyCopyOf(const Mat& matrix)
{
    if (matrix.empty())
        return nb::none();
    const HostArray host(Shape::ofImage(matrix.size(), matrix.channels()), matrix.depth());
    matrix.copyTo(host.mat());
    return host.object;
}

} // namespace cv::warpcv::python
