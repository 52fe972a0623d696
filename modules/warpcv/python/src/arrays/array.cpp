// SPDX-License-Identifier: Apache-2.0
#include "arrays/array.hpp"

#include "opencv2/warpcv/element_depth.hpp"

#include <algorithm>

namespace cv::warpcv::python {
namespace {

template <class Values>
void moveItem(Values& values, int from, int to)
{
    const auto first = values.begin();
    if (from < to)
        std::rotate(first + from, first + from + 1, first + to + 1);
    else
        std::rotate(first + to, first + from, first + from + 1);
}

} // namespace

Shape::Shape(std::initializer_list<int> list)
{
    for (const int size : list)
        append(size);
}

Shape Shape::ofImage(Size size, int channels)
{
    Shape shape{size.height, size.width};
    if (channels > 1)
        shape.append(channels);
    return shape;
}

int64_t Shape::elements() const
{
    int64_t product = 1;
    for (int axis = 0; axis < dims; ++axis) {
        if (__builtin_mul_overflow(product, sizes[axis], &product) || product > INT64_MAX / 8)
            fail(Error::StsOutOfRange, "the size of an array of " + text() + " overflows");
    }
    return product;
}

std::string Shape::text() const
{
    std::string result;
    for (int axis = 0; axis < dims; ++axis)
        result += (axis == 0 ? "" : "x") + std::to_string(sizes[axis]);
    return result;
}

Array Array::dense(void* data, const Shape& shape, int depth)
{
    Array array{static_cast<uint8_t*>(data), shape, {}, depth};
    int64_t step = array.elementBytes();
    for (int axis = shape.dims - 1; axis >= 0; --axis) {
        array.steps[axis] = step;
        step *= shape[axis];
    }
    return array;
}

Array Array::of(const cuda::GpuMat& image)
{
    Array array = dense(image.data, Shape::ofImage(image.size(), image.channels()), image.depth());
    array.steps[0] = static_cast<int64_t>(image.step);
    return array;
}

int Array::elementBytes() const
{
    return depth == DEPTH_16BF ? 2 : CV_ELEM_SIZE1(depth);
}

bool Array::isDense(int first) const
{
    int64_t step = elementBytes();
    for (int axis = shape.dims - 1; axis >= first; --axis) {
        if (shape[axis] != 1 && steps[axis] != step)
            return false;
        step *= shape[axis];
    }
    return true;
}

std::pair<const uint8_t*, const uint8_t*> Array::span() const
{
    std::pair<const uint8_t*, const uint8_t*> ends(data, data + elementBytes());
    for (int axis = 0; axis < shape.dims; ++axis)
        (steps[axis] < 0 ? ends.first : ends.second) += steps[axis] * (shape[axis] - 1);
    return ends;
}

bool Array::mayOverlap(const Array& other) const
{
    return span().first < other.span().second && other.span().first < span().second;
}

Array Array::at(int axis, int index) const
{
    const int last = shape.dims - 1;
    Array part = withAxisMoved(axis, last);
    part.data += index * steps[axis];
    part.shape.sizes[last] = 0;
    part.shape.dims = last;
    return part;
}

Array Array::withNewAxis(int axis) const
{
    Array larger = *this;
    larger.shape.append(1);
    larger.steps[shape.dims] = axis < shape.dims ? steps[axis] * shape[axis] : elementBytes();
    return larger.withAxisMoved(shape.dims, axis);
}

Array Array::withAxisMoved(int from, int to) const
{
    Array moved = *this;
    moveItem(moved.shape.sizes, from, to);
    moveItem(moved.steps, from, to);
    return moved;
}

void fail(Error::Code code, const std::string& message)
{
    throw Exception(code, message, "warpcv", __FILE__, __LINE__);
}

} // namespace cv::warpcv::python
