// SPDX-License-Identifier: Apache-2.0
// Stream and Event.
#include "arrays/without_gil.hpp"
#include "casters.hpp"
#include "classes/classes.hpp"
#include "opencv2/warpcv/core.hpp"

#include <nanobind/stl/pair.h>

namespace cv::warpcv::python {

using namespace nb::literals;

void bindStreams(nb::module_& module)
{
    const nb::call_guard<WithoutGil> othersMayRun;
    const auto handleOf = [](const Stream& self) {
        return reinterpret_cast<uintptr_t>(self.cudaPtr());
    };
    nb::class_<Stream> stream(module, "Stream", "A queue of work on the GPU.");
    nb::class_<Event> event(module, "Event", "A point in a stream's work.");

    stream.def(nb::init())
        .def(nb::init<size_t>(), "cudaFlags"_a)
        .def("queryIfComplete", &Stream::queryIfComplete)
        .def("waitForCompletion",
             [](Stream& self) {
                 {
                     const WithoutGil whileWaiting;
                     self.waitForCompletion();
                 }
                 releaseFinished();
             })
        .def("waitEvent", &Stream::waitEvent, "event"_a)
        .def_static(
            "Null", [] { return Stream::Null(); },
            "Returns the default stream, on which a call waits for its work.")
        .def("cudaPtr", handleOf, "Returns the cudaStream_t.")
        .def("__cuda_stream__",
             [handleOf](const Stream& self) { return std::pair(0, handleOf(self)); });
    module.def("wrapStream", wrapStream, "cudaStreamMemoryAddress"_a,
               "Wraps a cudaStream_t, which the caller must keep alive.");

    event
        .def(
            "__init__",
            [](Event* self, int flags) {
                new (self) Event(static_cast<Event::CreateFlags>(flags));
            },
            "flags"_a = 0)
        .def(
            "record",
            [](Event& self, const StreamArgument& on) {
                Stream wrapped = wrapStream(reinterpret_cast<uintptr_t>(on.handle));
                self.record(wrapped);
            },
            "stream"_a = nb::none())
        .def("queryIfComplete", &Event::queryIfComplete)
        .def("waitForCompletion", &Event::waitForCompletion, othersMayRun)
        .def_static("elapsedTime", &Event::elapsedTime, "start"_a, "end"_a,
                    "Returns the milliseconds between two events that have been reached.");
    module.attr("Event_DEFAULT") = int{Event::DEFAULT};
    module.attr("Event_BLOCKING_SYNC") = int{Event::BLOCKING_SYNC};
    module.attr("Event_DISABLE_TIMING") = int{Event::DISABLE_TIMING};
    module.attr("Event_INTERPROCESS") = int{Event::INTERPROCESS};
}

} // namespace cv::warpcv::python
