// SPDX-License-Identifier: Apache-2.0
// A description of any library's array: where its elements are, and nothing about who owns them.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace cv::warpcv::python {

constexpr int kMaxDims = 4;

struct Shape {
    Shape() = default;
    Shape(std::initializer_list<int> list);

    /// Height x width, or height x width x channels if there are several.
    static Shape ofImage(Size size, int channels);

    void append(int size) { sizes.at(dims++) = size; }
    int operator[](int axis) const { return sizes[axis]; }
    bool operator==(const Shape& other) const { return dims == other.dims && sizes == other.sizes; }
    bool operator!=(const Shape& other) const { return !(*this == other); }

    int64_t elements() const;
    std::string text() const;

    int dims = 0;
    std::array<int, kMaxDims> sizes{};
};

struct Array {
    static Array dense(void* data, const Shape& shape, int depth);

    static Array of(const cuda::GpuMat& image);

    int elementBytes() const;
    int64_t bytes() const { return shape.elements() * elementBytes(); }
    bool empty() const { return shape.elements() == 0; }

    /// Whether the elements of the axes from `first` on follow each other with no gaps.
    bool isDense(int first = 0) const;

    /// The address of the lowest byte, and that after the highest.
    std::pair<const uint8_t*, const uint8_t*> span() const;
    bool mayOverlap(const Array& other) const;

    /// These four are NumPy's take, expand_dims, moveaxis and a slice of length one.
    Array at(int axis, int index) const;
    Array withNewAxis(int axis) const;
    Array withAxisMoved(int from, int to) const;
    Array sliceAt(int axis, int index) const { return at(axis, index).withNewAxis(axis); }

    uint8_t* data = nullptr;
    Shape shape;
    std::array<int64_t, kMaxDims> steps{}; ///< In bytes.
    int depth = CV_8U;                     ///< An OpenCV depth, or DEPTH_16BF.
    bool onHost = false;
};

/// Throws the library's exception, for a mistake that the binding finds itself.
[[noreturn]] void fail(Error::Code code, const std::string& message);

} // namespace cv::warpcv::python
