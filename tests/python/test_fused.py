from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from binding import warpcv
from foreign import Foreign, described, download
from numpy.testing import assert_allclose, assert_array_equal


def planar(*images):
    return np.stack(images).transpose(0, 3, 1, 2)


def sized(width, height):
    return warpcv.Image2BlobParams((1, 1, 1), (width, height))


def test_a_new_blob(pixels, image):
    blob = warpcv.blobFromImages([image, Foreign(pixels)], 0.5, (9, 7), (1, 2, 3), swapRB=True)
    expected = (cv2.resize(pixels, (9, 7))[..., ::-1] - (1, 2, 3)) * 0.5
    assert blob.shape == (2, 3, 7, 9)
    assert_array_equal(download(blob), planar(expected, expected))


def test_a_given_blob_is_written_in_place_or_refused(pixels, image):
    blob = Foreign(np.zeros((1, 30, 44, 3), np.float16))
    like_dnn = SimpleNamespace(
        scalefactor=(1, 1, 1, 1),
        size=(0, 0),
        mean=(0, 0, 0, 0),
        swapRB=False,
        ddepth=cv2.CV_16F,
        datalayout=warpcv.DNN_LAYOUT_NHWC,
        paddingmode=0,
        borderValue=(0, 0, 0, 0),
    )
    assert warpcv.blobFromImageWithParams(image, like_dnn, blob) is blob
    with pytest.raises(cv2.error, match="does not fit"):
        warpcv.blobFromImageWithParams(image, blob=blob)
    assert_array_equal(download(blob)[0], pixels)


def test_bfloat16_is_kept_apart_from_uint16(image):
    param = warpcv.presets.torchvision(16, 8)
    param.ddepth = warpcv.DEPTH_16BF
    blob = warpcv.blobFromImageWithParams(image, param)
    capsule = blob.__dlpack__()
    assert (described(capsule).code, described(capsule).bits) == (4, 16)
    assert warpcv.blobFromImageWithParams(image, param, blob) is blob
    with pytest.raises(cv2.error, match="bfloat16"):
        warpcv.blobFromImageWithParams(image, param, Foreign(np.zeros(blob.shape, np.uint16)))
    with pytest.raises(cv2.error, match="depth"):
        warpcv.gaussianBlur(blob, 1)


def test_regions_warps_and_yuv(pixels, image):
    crop = planar(pixels[2:8, 3:11])
    shift = np.array([[1.0, 0, -3], [0, 1, -2], [0, 0, 1]])
    for region in ((3, 2, 8, 6), shift[:2], shift):
        assert_array_equal(download(warpcv.blobFromRegions(image, [region], sized(8, 6))), crop)

    change = warpcv.AffineParams()
    change.mirrorX = True
    warp = warpcv.getAffineWarp((44, 30), (44, 30), change)
    assert_allclose(warp.inverse, [[-1, 0, 43], [0, 1, 0]], atol=1e-12)
    mirrored = warpcv.blobFromWarps([image], [warp], sized(44, 30))
    assert_array_equal(download(mirrored), planar(pixels[:, ::-1]))

    nv12 = pixels[..., 0].copy()
    blob = warpcv.blobFromYuv([Foreign(nv12)], warpcv.PIXEL_NV12, sized(44, 20))
    assert_array_equal(download(blob), planar(cv2.cvtColor(nv12, cv2.COLOR_YUV2BGR_NV12)))


def test_a_batch_is_an_image_a_list_or_a_blob(pixels, image):
    values = pixels.astype(np.float32)
    blurred = cv2.GaussianBlur(values, (5, 5), 1)
    one = warpcv.gaussianBlur(cv2.cuda.GpuMat(values), 1)
    assert_allclose(one.download(), blurred, atol=1e-3)
    both = warpcv.gaussianBlur([Foreign(values)] * 2, np.array([1.0, 0]))
    assert_allclose([download(each) for each in both], [blurred, values], atol=1e-3)
    blob = warpcv.gaussianBlur(Foreign(values[None]), 1, datalayout=warpcv.DNN_LAYOUT_NHWC)
    assert_allclose(download(blob)[0], blurred, atol=1e-3)
    gray = warpcv.planarToGray(Foreign(planar(pixels)), cv2.COLOR_BGR2GRAY)
    assert_array_equal(download(gray)[0, 0], cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY))


def test_lighting_and_noise_in_place(pixels):
    blob = Foreign(planar(pixels, pixels).astype(np.float32) / 255)
    squared = download(blob) ** np.array([2, 1]).reshape(2, 1, 1, 1)
    lightings = [warpcv.Lighting(gamma=2), warpcv.Lighting()]
    assert warpcv.adjustLighting(blob, lightings, (0, 1), dst=blob) is blob
    assert_allclose(download(blob), squared, atol=1e-6)

    noise, seed = warpcv.Noise.gaussian(0, 5), 2**64 - 1
    noisy = download(warpcv.addNoise(blob, noise, seed))
    grain = download(warpcv.fillRandom(blob, noise, seed))
    assert_allclose(noisy, squared + grain, atol=1e-5)
    assert_allclose(grain.std(axis=(0, 2, 3)), 5, rtol=0.1)


def test_analysis():
    spot = warpcv.gaussianImage((21, 21), (10, 10), (3, 3))
    maps = warpcv.keypointHeatMaps(Foreign(np.float32([[[10, 10]]])), (21, 21), 3)
    assert_allclose(download(maps)[0, 0], spot.download(), atol=1e-6)
    larger, smaller = warpcv.hessianEigenvalues(*warpcv.hessianMatrix(spot, sigma=2))
    # Blurred, the spot has a variance of 13 and a peak of 9 / 13.
    assert_allclose([larger.download()[10, 10], smaller.download()[10, 10]], -9 / 169, atol=1e-4)


def test_a_networks_outputs(pixels, image):
    fit = warpcv.getBlobTransform((44, 30), sized(22, 15))
    head = np.zeros((1, 6, 600), np.float32)
    head[0, :, 7] = 6, 4, 4, 2, 0.9, 5
    param = warpcv.DetectionParams()
    param.classes = 1
    detections = warpcv.decodeDetections(Foreign(head), fit, param)
    ((found,),) = detections.download()
    assert (found.x, found.y, found.width, found.height, found.anchor) == (8, 6, 8, 4, 7)
    assert warpcv.blobToImage(fit, (4, 3, 4, 2)) == (8, 6, 8, 4)
    crops = warpcv.blobFromDetections(image, detections, sized(8, 4), slots=1)
    assert_array_equal(download(crops), planar(pixels[6:10, 8:16]))
    prototypes = Foreign(np.ones((1, 1, 15, 22), np.float32))
    masks = warpcv.masksFromBlob(prototypes, Foreign(head), detections, 0, 1, fit, param)
    assert cv2.boundingRect(download(masks)) == (8, 6, 8, 4)

    blob = warpcv.blobFromImage(image)
    assert_array_equal(download(warpcv.imagesFromBlob(blob)[0]), pixels)
    assert_array_equal(download(warpcv.classMapsFromBlob(blob)[0]), pixels.argmax(axis=2))
    depths = pixels[None, ..., 0].astype(np.float32)
    assert_array_equal(download(warpcv.mapsFromBlob(Foreign(depths))[0]), depths[0])


@pytest.mark.parametrize("engine", [warpcv.JPEG_ENGINE_KERNELS, warpcv.JPEG_ENGINE_HARDWARE])
def test_jpeg(pixels, engine):
    file = cv2.imencode(".jpg", cv2.GaussianBlur(pixels, (0, 0), 3))[1]
    decoder = warpcv.JpegDecoder(engine=engine)
    expected = cv2.imdecode(file, cv2.IMREAD_COLOR)
    assert_allclose(decoder.decode(file.tobytes()).download(), expected, atol=6)
    images, errors = decoder.decodeBatch([file[:-9].tobytes(), file, b""])
    assert "truncated" in errors[0] and errors[1] == "" and "empty" in errors[2]
    assert images[0].empty()
    assert_allclose(images[1].download(), expected, atol=6)


def test_jpeg_reuses_memory(pixels):
    large, small = (cv2.imencode(".jpg", image)[1] for image in (pixels, pixels[:8, :9]))
    decoder = warpcv.JpegDecoder()
    image = decoder.decode(large)
    memory = image.cudaPtr()
    assert decoder.decode(small, image=image) is image
    assert (image.size(), image.cudaPtr()) == ((9, 8), memory)
    images, _ = decoder.decodeBatch([large, small], images=[image])
    assert images[0] is image and image.cudaPtr() == memory
    assert [each.size() for each in images] == [pixels.shape[1::-1], (9, 8)]
    with pytest.raises(ValueError, match="twice"):
        decoder.decodeBatch([large, small], images=[image, image])


def test_other_kinds_of_file_are_decoded_on_the_host(pixels):
    png, bmp = (cv2.imencode(extension, pixels)[1].tobytes() for extension in (".png", ".bmp"))
    decoder = warpcv.JpegDecoder()
    assert_array_equal(decoder.decode(png).download(), pixels)
    images, errors = decoder.decodeBatch([bmp, b"no picture"], warpcv.JPEG_COLOR_RGB)
    assert errors[0] == "" and "nor any picture" in errors[1]
    assert_array_equal(images[0].download(), pixels[..., ::-1])


def test_scratch_is_counted_and_given_back(pixels, image):
    warpcv.releaseScratch()
    assert warpcv.getScratchBytes() == 0
    # In place, a filter first copies its source.
    warpcv.createMedianFilter(cv2.CV_8UC3, 3).apply(image, image)
    assert warpcv.getScratchBytes() >= pixels.nbytes
    warpcv.releaseScratch()
    assert warpcv.getScratchBytes() == 0
    assert warpcv.getCachedBytes() == 0
    assert_array_equal(image.download(), cv2.medianBlur(pixels, 3))
