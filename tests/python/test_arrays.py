"""Arrays of every kind and layout give the same values, in a result of their own kind."""

import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, download
from mock_library import Array, Library
from numpy.testing import assert_allclose, assert_array_equal

LINEAR = cv2.INTER_LINEAR | warpcv.INTER_MATCH_CPU


def chw(values):
    return np.moveaxis(values, -1, -3)


def values_of(array):
    return array if isinstance(array, np.ndarray) else array.values()


def on_host(values, select=lambda whole: whole):
    return select(values.copy())


each_kind = pytest.mark.parametrize("make", [on_host, Array])


@each_kind
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.int16, np.float32])
@pytest.mark.parametrize("channels", [(), (3,), (4,)])
def test_a_result_has_the_kind_of_its_input(make, dtype, channels):
    values = np.random.default_rng(2).integers(0, 256, (9, 13, *channels)).astype(dtype)
    source = make(values)
    result = warpcv.flip(source, 1)
    assert type(result) is type(source)
    assert values_of(result).dtype == dtype
    assert_array_equal(values_of(result), values[:, ::-1])


@each_kind
@pytest.mark.parametrize("is_batch", [False, True])
@pytest.mark.parametrize("layout", ["interleaved", "planar", "permuted"])
def test_a_result_has_the_axes_of_its_input(make, pixels, is_batch, layout):
    values = np.stack([pixels, 255 - pixels])
    small = np.stack([cv2.resize(each, (9, 7)) for each in values])
    gray = np.stack([cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in values])[..., None]
    if not is_batch:
        values, small, gray = values[0], small[0], gray[0]
    source = make(values)
    if layout != "interleaved":
        source = make(chw(values).copy()) if layout == "planar" else make(values, chw)
        small, gray = chw(small), chw(gray)
    elif not is_batch:
        gray = gray[..., 0]
    for result, expected in (
        (warpcv.resize(source, (9, 7), interpolation=LINEAR), small),
        (warpcv.cvtColor(source, cv2.COLOR_BGR2GRAY), gray),
    ):
        assert result.shape == expected.shape
        assert_array_equal(values_of(result), expected)


@each_kind
def test_one_image_serves_a_whole_batch(make, pixels):
    batch = np.stack([pixels, 255 - pixels])
    assert_array_equal(values_of(warpcv.max(make(batch), make(pixels))), np.maximum(batch, pixels))
    with pytest.raises(cv2.error, match="another has 3"):
        warpcv.max(make(batch), make(np.stack([pixels] * 3)))
    with pytest.raises(cv2.error, match="not a batch"):
        warpcv.sum(make(batch))


@pytest.mark.parametrize("planar", [False, True])
def test_a_cropped_output_is_written_and_nothing_around_it(pixels, planar):
    def part(whole):
        return whole[:, 2:32, 5:49] if planar else whole[2:32, 5:49]

    expected = np.full((3, 40, 50) if planar else (40, 50, 3), 7, np.uint8)
    host, device = expected.copy(), Array(expected, part)
    for output in (part(host), device):
        assert warpcv.flip(Array(pixels), 0, output) is output
    part(expected)[...] = chw(pixels[::-1]) if planar else pixels[::-1]
    assert_array_equal(host, expected)
    assert_array_equal(device.all_values(), expected)


@each_kind
@pytest.mark.parametrize(
    ("shape", "dtype"), [((30, 45, 3), "u1"), ((30, 44), "u1"), ((30, 44, 3), "f4")]
)
def test_an_output_that_does_not_fit_is_refused_and_unchanged(make, pixels, shape, dtype):
    output = make(np.full(shape, 7, dtype))
    with pytest.raises(cv2.error, match="fit|must be|must have"):
        warpcv.flip(make(pixels), 0, output)
    assert_array_equal(values_of(output), 7)


def test_a_read_only_output_is_refused(pixels, image):
    output = np.zeros_like(pixels)
    output.flags.writeable = False
    for call in (lambda: warpcv.flip(image, 0, output), lambda: warpcv.setTo(output, 1)):
        with pytest.raises(ValueError, match="read-only"):
            call()
    assert_array_equal(warpcv.flip(output, 0), 0)


def test_strides_that_a_kernel_cannot_follow(pixels):
    for select in (lambda whole: whole[::-1], lambda whole: whole[:, ::2], np.fliplr):
        with pytest.raises(cv2.error, match="contiguous"):
            warpcv.flip(Array(pixels, select), 0)
        assert_array_equal(warpcv.flip(select(pixels), 0), select(pixels)[::-1])


def test_host_arrays_of_other_types(pixels):
    mask = pixels[..., 0] > 127
    assert_array_equal(warpcv.copyTo(pixels, mask=mask), pixels * mask[..., None])
    assert_array_equal(warpcv.flip(pixels.astype(">u2"), 0), pixels[::-1])
    assert_array_equal(warpcv.flip(pixels.astype(np.int64), 0), pixels[::-1])
    with pytest.raises(OverflowError):
        warpcv.flip(np.full((2, 2), 2**40), 0)
    with pytest.raises(TypeError, match="real numbers"):
        warpcv.flip(np.zeros((2, 2), complex), 0)
    with pytest.raises(cv2.error, match="empty"):
        warpcv.flip(np.zeros((0, 2), np.uint8), 0)


def test_a_gpu_array_decides_the_kind_and_the_stream(pixels, image):
    array = Array(pixels)
    assert isinstance(warpcv.add(pixels, image), cv2.cuda.GpuMat)
    assert isinstance(warpcv.add(image, Foreign(pixels)), warpcv.Tensor)
    unknown = Foreign(pixels)
    assert_array_equal(warpcv.add(unknown, array).values(), cv2.add(pixels, pixels))
    assert unknown.streams == [Library.stream.cudaPtr()]
    assert isinstance(warpcv.warpAffine(array, [[1, 0, 0], [0, 1, 0]], (4, 4)), Array)


def test_every_array_is_released_once_its_work_is_done(pixels):
    array = Array(pixels)
    result = warpcv.flip(array, 0)
    warpcv.releaseScratch()
    for each in (array, result):
        assert each.releases == len(each.streams) == 1


@each_kind
def test_results_whose_size_depends_on_the_picture(make):
    picture = np.zeros((40, 50), np.uint8)
    detector = warpcv.createGoodFeaturesToTrackDetector(cv2.CV_8UC1, minDistance=5)
    assert 0 in detector.detect(make(picture)).shape
    picture[10:30, 15:40] = 255
    corners = values_of(detector.detect(make(picture)))
    assert sorted(corners[0].tolist()) == [[15, 10], [15, 29], [39, 10], [39, 29]]


@each_kind
@pytest.mark.parametrize("preset", ["ultralyticsYolo", "torchvision", "sam"])
@pytest.mark.parametrize("order", ["BGR", "RGB"])
def test_every_layout_gives_the_same_blob(make, pixels, image, preset, order):
    arguments = {"ultralyticsYolo": [(24, 24)], "torchvision": [20, 16], "sam": [24]}[preset]
    bgr, param = (getattr(warpcv.presets, preset)(*arguments, order=o) for o in ("BGR", order))
    expected = download(warpcv.blobFromImagesWithParams([image] * 2, bgr))
    one = pixels if order == "BGR" else pixels[..., ::-1].copy()
    both = np.stack([one, one])
    planar = make(chw(one).copy())
    for images in (make(both), make(chw(both).copy()), [planar, planar], [planar, make(one, chw)]):
        assert_array_equal(values_of(warpcv.blobFromImagesWithParams(images, param)), expected)
    assert_array_equal(values_of(warpcv.blobFromImageWithParams(planar, param)), expected[:1])


@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("dchannels", [0, 1, 3])
def test_planes_get_their_own_channels_parameters(pixels, after, dchannels):
    pixels = np.dstack([pixels, pixels[..., 0]])
    param = warpcv.Image2BlobParams((1, 2, 3, 4), (20, 20), (5, 6, 7, 8), True)
    param.paddingmode, param.borderValue = warpcv.DNN_PMODE_LETTERBOX, (10, 20, 30, 40)
    param.padAfterNormalize, param.dchannels = after, dchannels
    blob = warpcv.blobFromImageWithParams(Array(chw(pixels).copy()), param)
    assert_array_equal(blob.values(), warpcv.blobFromImageWithParams(pixels, param))


def test_a_channels_last_blob(pixels):
    blob = Array(np.zeros((1, 30, 44, 3), np.float32), chw)
    assert warpcv.blobFromImage(Array(pixels), blob=blob) is blob
    assert_array_equal(blob.values(), chw(pixels)[None])
    assert_array_equal(warpcv.imageFromBlob(blob).values(), pixels)
    blurred = cv2.GaussianBlur(pixels.astype(np.float32), (5, 5), 1)
    assert_allclose(warpcv.gaussianBlur(blob, 1).values()[0], chw(blurred), atol=1e-3)
    assert_allclose(warpcv.gaussianBlur(np.float32([pixels]), 1)[0], blurred, atol=1e-3)


def test_regions_on_the_gpu(pixels):
    rows = np.float32([[3, 2, 8, 6, 0.9], [10, 11, 8, 6, 0.8]])
    param = warpcv.Image2BlobParams(1, (8, 6))
    blob = warpcv.blobFromRegions(Array(pixels), Array(rows, lambda whole: whole[:, :4]), param)
    assert_array_equal(blob.values(), chw(np.stack([pixels[2:8, 3:11], pixels[11:17, 10:18]])))
    assert warpcv.blobFromRegions(Array(pixels), [], param).shape == (0, 3, 6, 8)
    for wrong in (Array(rows), Array(rows[:, :4].astype(np.int32)), (3, 2, 8, 6)):
        with pytest.raises(cv2.error, match="region"):
            warpcv.blobFromRegions(Array(pixels), wrong, param)


@each_kind
def test_decoded_files_are_like_the_example(make, pixels):
    decoder, like = warpcv.JpegDecoder(), make(pixels)
    png = cv2.imencode(".png", pixels)[1].tobytes()
    jpeg = cv2.imencode(".jpg", pixels)[1].tobytes()
    assert_array_equal(values_of(decoder.decode(png, like=like)), pixels)
    images, errors = decoder.decodeBatch([jpeg, b"no picture", bytearray(png)], like=like)
    assert [type(each) for each in images] == [type(like)] * 3
    assert [bool(error) for error in errors] == [False, True, False]
    assert_array_equal(values_of(images[0]), decoder.decode(jpeg).download())
    assert_array_equal(values_of(images[2]), pixels)
    with pytest.raises(TypeError, match="bytes"):
        decoder.decode("photo.jpg")


@each_kind
def test_every_image_of_a_new_batch_is_zero_outside_the_mask(make, pixels):
    batch, mask = np.stack([pixels] * 3), (pixels[..., 0] > 127).astype(np.uint8)
    result = warpcv.copyTo(make(batch), mask=make(mask))
    assert_array_equal(values_of(result), batch * mask[..., None])


def test_an_output_may_overlap_other_images_of_its_batch(pixels):
    values = np.stack([pixels, pixels // 2, pixels // 3])

    def views(*selections):
        arrays = [Array(values, select) for select in selections]
        for other in arrays[1:]:
            other.memory, other.tensor.data = arrays[0].memory, arrays[0].tensor.data
        return arrays

    whole, first = views(lambda every: every, lambda every: every[0])
    warpcv.absdiff(whole, first, whole)
    assert_array_equal(whole.values(), pixels - values)
    earlier, later = views(lambda every: every[:-1], lambda every: every[1:])
    warpcv.copyTo(earlier, later)
    assert_array_equal(later.values(), values[:-1])


@each_kind
def test_three_dimensions_are_always_one_image(make, pixels):
    for one in (pixels, chw(pixels).copy()):
        assert_array_equal(values_of(warpcv.blobFromImages(make(one))), chw(pixels)[None])
    gray = warpcv.planarToGray(make(chw(pixels).copy()), cv2.COLOR_BGR2GRAY)
    assert_array_equal(values_of(gray), cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)[None])


@each_kind
def test_no_lines_can_be_downloaded(make):
    detector = warpcv.createHoughLinesDetector(1, 0.1, 12)
    lines = detector.detect(make(np.zeros((20, 20), np.uint8)))
    assert detector.downloadResults(lines) == (None, None)


def test_a_tensor_is_downloaded(pixels, image):
    assert_array_equal(warpcv.blobFromImage(image).download(), chw(pixels)[None])
    assert_array_equal(warpcv.Tensor(image.colRange(3, 9)).download(), pixels[:, 3:9])
    assert_array_equal(warpcv.flip(Foreign(chw(pixels)), 0).download(), chw(pixels[::-1]))


def array_of_another_library(monkeypatch, values, **traits):
    name = "_".join(traits)
    monkeypatch.setitem(warpcv._libraries.ADAPTERS, name, type("Adapter", (Library,), traits))
    return type("Array", (Array,), {"__module__": name})(values)


def test_an_allocator_that_records_uses_is_told_the_stream(monkeypatch, pixels):
    array, streams = array_of_another_library(monkeypatch, pixels, records_uses=True), []
    array.record_stream = streams.append
    for stream in (None, cv2.cuda.Stream()):
        assert_array_equal(warpcv.flip(array, 0, stream=stream).values(), pixels[::-1])
    # The current stream waits for any other that the call runs on.
    assert streams == [Library.stream] * 2


def test_an_immutable_library_imports_its_results(monkeypatch, pixels):
    traits = {"immutable": True, "has_streams": False, "adopt": lambda _, tensor: download(tensor)}
    array = array_of_another_library(monkeypatch, pixels, **traits)
    assert_array_equal(warpcv.flip(array, 0), pixels[::-1])
    with pytest.raises(ValueError, match="read-only"):
        warpcv.flip(array, 0, array)


@each_kind
@pytest.mark.parametrize("width", [1, 2, 3, 4])
@pytest.mark.parametrize("batch", [(), (2,)])
def test_a_narrow_planar_result_stays_planar(make, pixels, width, batch):
    small = cv2.resize(pixels, (width, 8))
    planar = make(chw(np.broadcast_to(pixels, (*batch, *pixels.shape))).copy())
    narrow = warpcv.resize(planar, (width, 8), interpolation=LINEAR)
    assert warpcv.bitwise_not(narrow, narrow) is narrow
    again = warpcv.resize(narrow, (16, 16), interpolation=LINEAR)
    expected = chw(cv2.resize(~small, (16, 16)))
    assert_array_equal(values_of(again), np.broadcast_to(expected, (*batch, *expected.shape)))
    assert_array_equal(values_of(warpcv.blobFromImages(narrow))[0], chw(~small))


@each_kind
@pytest.mark.parametrize("width", [1, 3, 4])
def test_a_narrow_crop_takes_the_layout_of_its_list(make, pixels, width):
    images = [pixels[:, :width], pixels]
    expected = cv2.dnn.blobFromImages(images, size=(16, 16))
    planar = [make(chw(image).copy()) for image in images]
    assert_array_equal(values_of(warpcv.blobFromImages(planar, size=(16, 16))), expected)


@each_kind
@pytest.mark.parametrize(
    "shape", [(3, 8, 4), (2, 1, 3), (3, 8, 1), (1, 5, 2), (4, 4, 4), (3, 1, 1)]
)
def test_an_interleaved_image_may_have_few_rows(make, shape):
    values = np.arange(np.prod(shape), dtype=np.uint8).reshape(shape)
    assert_array_equal(values_of(warpcv.flip(make(values), 0)).ravel(), values[::-1].ravel())
