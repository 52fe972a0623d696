// SPDX-License-Identifier: Apache-2.0
// Converts PerChannel to and from a Python number or sequence. It builds on cv2's own converters,
// so it compiles only as part of cv2.
#ifndef OPENCV_WARPCV_PYOPENCV_PER_CHANNEL_HPP
#define OPENCV_WARPCV_PYOPENCV_PER_CHANNEL_HPP

#include "cv2_convert.hpp"
#include "opencv2/warpcv/per_channel.hpp"

template <>
struct PyOpenCV_Converter<cv::warpcv::PerChannel> {
    static bool to(PyObject* object, cv::warpcv::PerChannel& channels, const ArgInfo& info)
    {
        if (object == nullptr || object == Py_None)
            return true;
        // A NumPy array of no dimensions claims to be a sequence, but has no length.
        if (PySequence_Check(object) != 0 && !PyArray_CheckScalar(object))
            return convertAs<cv::Scalar>(object, channels, channels, info);
        return convertAs<double>(object, 0, channels, info);
    }

    static PyObject* from(const cv::warpcv::PerChannel& channels)
    {
        return pyopencv_from<cv::Scalar>(channels);
    }

private:
    /// Converts into `value` first, so that a conversion that fails halfway changes nothing.
    template <class Value>
    static bool convertAs(PyObject* object, Value value, cv::warpcv::PerChannel& channels,
                          const ArgInfo& info)
    {
        if (!pyopencv_to(object, value, info))
            return false;
        channels = value;
        return true;
    }
};

#endif
