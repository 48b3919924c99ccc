// Plays a model in the browser with nothing but three.js as it comes.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @param {string} url */
export async function open(url) {
  const { scene: model, animations, cameras } = await new GLTFLoader().loadAsync(url);
  const [clip] = animations;
  if (!clip) throw new Error("the model has no animation");
  const mixer = new THREE.AnimationMixer(model);
  mixer.clipAction(clip).play();

  const sun = new THREE.DirectionalLight("white", 0.9);
  sun.position.set(-1, 2, 3);
  const scene = new THREE.Scene().add(model, sun, new THREE.AmbientLight("white", 2.4));
  scene.background = new THREE.Color("#e6d6c7");
  const renderer = new THREE.WebGLRenderer({ antialias: true });

  /**
   * @param {number} time
   * @param {string} name The start of a camera's name. Of those that have it, the one that is live is used.
   * @param {number} width
   */
  function draw(time, name, width) {
    const isLive = (/** @type {THREE.Camera} */ { userData }) =>
      userData["name"].startsWith(name) && userData["start"] <= time && time < userData["end"];
    const camera = cameras.find(isLive);
    if (!(camera instanceof THREE.PerspectiveCamera)) throw new Error(`no camera "${name}" is live at ${time} s`);
    mixer.setTime(time);
    renderer.setSize(width, Math.round(width / camera.aspect));
    renderer.render(scene, camera);
    return renderer.domElement;
  }

  return {
    seconds: clip.duration,
    draw,

    /**
     * The mean difference, in levels of 255, between what a camera sees and a picture.
     * @param {{ time: number, camera: string, png: number[] }} comparison
     */
    async difference({ time, camera, png }) {
      const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const [one, other] = [pixels(picture), pixels(draw(time, camera, picture.width))];
      return one.reduce((sum, level, at) => sum + Math.abs(level - (other[at] ?? 0)), 0) / one.length;
    },

    /**
     * The size of the box round whatever has a name, in metres.
     * @param {{ time: number, name: string }} question
     */
    size({ time, name }) {
      mixer.setTime(time);
      scene.updateMatrixWorld();
      const found = model.getObjectByName(THREE.PropertyBinding.sanitizeNodeName(name));
      if (!found) throw new Error(`nothing is called ${name}`);
      const { x, y, z } = new THREE.Box3().setFromObject(found, true).getSize(new THREE.Vector3());
      return { x, y, z };
    },
  };
}

/** @param {ImageBitmap | HTMLCanvasElement} picture */
function pixels(picture) {
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  if (!context) throw new Error("there is no canvas to draw on");
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, picture.width, picture.height).data.filter((_, at) => at % 4 < 3);
}
