// SPDX-License-Identifier: Apache-2.0
#include "define.hpp"

namespace cv::warpcv::python {
namespace {

/// The results take the layout of the first input, and are a batch if any input is.
void include(std::optional<Form>& common, const Form& form)
{
    if (common && common->isBatch && form.isBatch && common->count != form.count)
        fail(Error::StsUnmatchedSizes,
             cv::format("one batch has %d images, and another has %d", common->count, form.count));
    if (!common || (form.isBatch && !common->isBatch))
        common = form;
}

template <class Inputs, class Outputs>
void keepApart(Inputs& inputs, const Outputs& outputs)
{
    for (auto& input : inputs) {
        for (const auto& output : outputs) {
            if (input && output && output->written())
                input->keepApartFrom(*output->written());
        }
    }
}

} // namespace

nb::object ImageFunctionCall::run(bool hasStream, bool takesBatch,
                                  const std::function<void(cuda::Stream&)>& work)
{
    std::array<nb::handle, kMaxInputs + kMaxOutputs> arrays;
    for (size_t i = 0; i < inputCount_; ++i)
        arrays[i] = inputs_[i]->object;
    for (size_t i = 0; i < outputCount_; ++i)
        arrays[inputCount_ + i] = outputs_[i]->object;
    Call call(hasStream ? stream_ : StreamArgument::waiting(), arrays.data(),
              inputCount_ + outputCount_);

    std::array<std::optional<InputImage>, kMaxInputs> inputs;
    std::optional<Form> common;
    for (size_t i = 0; i < inputCount_; ++i) {
        const InputImage& input = inputs[i].emplace(call, inputs_[i]->object);
        if (!inputs_[i]->object.is_none())
            include(common, input.form());
    }
    std::array<std::optional<OutputImage>, kMaxOutputs> outputs;
    for (size_t i = 0; i < outputCount_; ++i)
        common = outputs[i].emplace(call, outputs_[i]->object, common).form();
    const Form form = common.value_or(Form());
    if (form.count > 1 && !takesBatch)
        fail(Error::StsBadSize, "this function takes one image, and not a batch");

    if (form.count > 1)
        keepApart(inputs, outputs);

    call.run([&](cuda::Stream& stream) {
        for (int index = 0; index < form.count; ++index) {
            for (size_t i = 0; i < inputCount_; ++i)
                inputs_[i]->array = &inputs[i]->select(index);
            for (size_t i = 0; i < outputCount_; ++i)
                outputs_[i]->array = &outputs[i]->select(index);
            work(stream);
        }
    });

    nb::object result = outputCount_ == 1 ? outputs[0]->finish() : nb::none();
    if (outputCount_ > 1) {
        nb::list results;
        for (size_t i = 0; i < outputCount_; ++i)
            results.append(outputs[i]->finish());
        result = nb::tuple(results);
    }
    call.finish();
    return result;
}

} // namespace cv::warpcv::python
