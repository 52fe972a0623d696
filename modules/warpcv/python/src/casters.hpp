// SPDX-License-Identifier: Apache-2.0
// The types of the binding's arguments and results, and their conversions. OpenCV's small types
// are tuples, as in cv2.
#pragma once

#include "arrays/core_objects.hpp"
#include "arrays/library.hpp"
#include "arrays/streams.hpp"
#include "opencv2/warpcv/blob_params.hpp"

#include <nanobind/typing.h>

namespace cv::warpcv::python {

/// An array of any library, or None where the argument allows that.
struct ArrayArgument {
    bool read(nb::handle given);
    nb::handle object;
};

/// A sequence of arrays, which is kept as a tuple so that no other thread can change it.
struct ListArgument {
    bool read(nb::handle given);
    nb::object object;
};

/// The same, or one array.
struct ArraysArgument : ListArgument {
    bool read(nb::handle given);
};

struct GpuMatArgument {
    bool read(nb::handle given) { return (image = gpuMatIn(given)) != nullptr; }
    cuda::GpuMat* image = nullptr;
};

/// A stream that cannot be a number, for overloads that have a number in the same place.
struct StreamObject : StreamArgument {
    bool read(nb::handle given);
};

/// A bool that may also be given as an integer.
struct Flag {
    bool read(nb::handle given);
    operator bool() const { return value; }
    bool value = false;
};

/// A type such as CV_8UC3. OpenCV 4 and 5 number these differently, so Python's numbers are those
/// of the cv2 that the program has imported, if any.
struct TypeCode {
    static int forPython(int type);
    bool read(nb::handle given);
    operator int() const { return value; }
    int value = 0;
};

/// One number for every channel, or a sequence for the first few.
struct Channels {
    bool read(nb::handle given);

    /// Channels that were not given come from `rest`.
    PerChannel over(const Scalar& rest = {}) const;

    Scalar values;
    int count = 0;
};

/// WarpCV's Image2BlobParams, cv2.dnn's, or None for the defaults.
struct BlobParams {
    bool read(nb::handle given);
    Image2BlobParams value;
};

/// These two give a result's class in the type stubs.
struct GpuMatResult {
    nb::object object;
};
struct StreamResult {
    nb::object object;
};

/// Reads a sequence of up to `capacity` numbers. Returns their count, or 0 for anything else.
int readNumbers(nb::handle given, double* numbers, int capacity, bool integers);

bool readScalar(nb::handle given, Scalar& scalar);

/// Copies a host array, or nested sequences of numbers.
bool readMatrix(nb::handle given, Mat& matrix);

nb::object numpyCopyOf(const Mat& matrix);

/// A Python error in a conversion only means that the argument is of another type.
template <class Conversion>
bool succeeds(Conversion conversion) noexcept
{
    try {
        return conversion();
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace cv::warpcv::python

namespace nanobind::detail {

#define WARPCV_ARGUMENT_CASTER(Type, name)                                                         \
    template <>                                                                                    \
    struct type_caster<cv::warpcv::python::Type> {                                                 \
        NB_TYPE_CASTER(cv::warpcv::python::Type, const_name(name))                                 \
        bool from_python(handle given, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept     \
        {                                                                                          \
            return cv::warpcv::python::succeeds([&] { return value.read(given); });                \
        }                                                                                          \
    }

WARPCV_ARGUMENT_CASTER(ArrayArgument, "warpcv.typing.Array");
WARPCV_ARGUMENT_CASTER(ListArgument, "collections.abc.Sequence[warpcv.typing.Array]");
WARPCV_ARGUMENT_CASTER(ArraysArgument, "warpcv.typing.Arrays");
WARPCV_ARGUMENT_CASTER(GpuMatArgument, "GpuMat");
WARPCV_ARGUMENT_CASTER(StreamArgument, "warpcv.typing.AnyStream");
WARPCV_ARGUMENT_CASTER(StreamObject, "warpcv.typing.StreamObject");
WARPCV_ARGUMENT_CASTER(Flag, "bool");
WARPCV_ARGUMENT_CASTER(TypeCode, "int");
WARPCV_ARGUMENT_CASTER(Channels, "warpcv.typing.Scalar");
WARPCV_ARGUMENT_CASTER(BlobParams, "warpcv.typing.BlobParams");

#define WARPCV_RESULT_CASTER(Type, name)                                                           \
    template <>                                                                                    \
    struct type_caster<cv::warpcv::python::Type> {                                                 \
        NB_TYPE_CASTER(cv::warpcv::python::Type, const_name(name))                                 \
        static handle from_cpp(const Value& result, rv_policy /*policy*/,                          \
                               cleanup_list* /*cleanup*/) noexcept                                 \
        {                                                                                          \
            return result.object.inc_ref();                                                        \
        }                                                                                          \
    }

WARPCV_RESULT_CASTER(GpuMatResult, "GpuMat");
WARPCV_RESULT_CASTER(StreamResult, "Stream");

/// For a struct of `Count` numbers that lie like an array. None gives zeros, as in cv2.
template <class Type, class Number, int Count>
struct NumbersCaster {
    static_assert(sizeof(Type) == Count * sizeof(Number));
    static constexpr auto kNumber = const_name<std::is_integral_v<Number>>("int", "float");
    NB_TYPE_CASTER(Type, const_name("@collections.abc.Sequence[") + kNumber +
                             const_name("]@tuple[") + kNumber + const_name(", ...]@"))

    bool from_python(handle given, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        std::array<double, Count> numbers{};
        if (!given.is_none() &&
            cv::warpcv::python::readNumbers(given, numbers.data(), Count,
                                            std::is_integral_v<Number>) != Count)
            return false;
        std::array<Number, Count> converted{};
        std::copy(numbers.begin(), numbers.end(), converted.begin());
        std::memcpy(static_cast<void*>(&value), converted.data(), sizeof value);
        return true;
    }

    static handle from_cpp(const Type& result, rv_policy /*policy*/,
                           cleanup_list* /*cleanup*/) noexcept
    {
        std::array<Number, Count> numbers{};
        std::memcpy(numbers.data(), static_cast<const void*>(&result), sizeof result);
        return std::apply([](auto... each) { return make_tuple(each...).release(); }, numbers);
    }
};

template <class T>
struct type_caster<cv::Size_<T>> : NumbersCaster<cv::Size_<T>, T, 2> {
};
template <class T>
struct type_caster<cv::Point_<T>> : NumbersCaster<cv::Point_<T>, T, 2> {
};
template <class T>
struct type_caster<cv::Rect_<T>> : NumbersCaster<cv::Rect_<T>, T, 4> {
};
template <class T, int Count>
struct type_caster<cv::Vec<T, Count>> : NumbersCaster<cv::Vec<T, Count>, T, Count> {
};
template <>
struct type_caster<cv::Range> : NumbersCaster<cv::Range, int, 2> {
};

template <>
struct type_caster<cv::Scalar> : NumbersCaster<cv::Scalar, double, 4> {
    static constexpr auto Name = const_name("@warpcv.typing.Scalar@tuple[float, ...]@");

    bool from_python(handle given, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        return cv::warpcv::python::readScalar(given, value);
    }
};

template <>
struct type_caster<cv::TermCriteria> {
    NB_TYPE_CASTER(cv::TermCriteria, const_name("tuple[int, int, float]"))

    bool from_python(handle given, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        double numbers[3] = {};
        const int count = cv::warpcv::python::readNumbers(given, numbers, 3, false);
        value = {cv::saturate_cast<int>(numbers[0]), cv::saturate_cast<int>(numbers[1]),
                 numbers[2]};
        return count == 3;
    }
};

template <>
struct type_caster<cv::Mat> {
    NB_TYPE_CASTER(cv::Mat, const_name("@numpy.typing.ArrayLike@numpy.typing.NDArray[typing.Any]@"))

    bool from_python(handle given, uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept
    {
        return cv::warpcv::python::succeeds(
            [&] { return cv::warpcv::python::readMatrix(given, value); });
    }

    static handle from_cpp(const cv::Mat& matrix, rv_policy /*policy*/,
                           cleanup_list* /*cleanup*/) noexcept
    {
        object result;
        cv::warpcv::python::succeeds(
            [&] { return (result = cv::warpcv::python::numpyCopyOf(matrix)).is_valid(); });
        return result.release();
    }
};

} // namespace nanobind::detail
