import type { RoomView } from "../protocol";
import { capitalised } from "../ui/words";
import { addressOf } from "./seat";

export function TownMap({ view: { cast, role, situation } }: { view: RoomView }) {
  function face(index: number, isComing: boolean) {
    const { name = "", picture = "" } = cast[index] ?? {};
    const words = isComing ? `${name}, on the way` : name;
    return <img key={index} class={isComing ? "is-coming" : ""} src={addressOf(picture)} alt={words} title={words} />;
  }
  return (
    <ol class="town" aria-label="Town map">
      {situation.places.map(({ name, picture, there, coming }) => (
        <li aria-current={role !== null && there.includes(role)}>
          <img src={addressOf(picture)} alt="" />
          {capitalised(name.replace(/^the /, ""))}
          <div class="people">
            {there.map((it) => face(it, false))}
            {coming.map((it) => face(it, true))}
          </div>
        </li>
      ))}
    </ol>
  );
}
