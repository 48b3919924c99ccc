import { PersonStanding, Users } from "lucide-preact";
import { PoseEditor } from "../pose/PoseEditor";
import { Segments } from "../ui/Button";
import { remembered } from "../ui/remembered";
import "./cast.css";
import { Company } from "./Company";
import "./controls.css";

const TABS = [
  { value: "cast", label: "Cast", icon: Users },
  { value: "poses", label: "Poses", icon: PersonStanding },
] as const;
const tab = remembered<(typeof TABS)[number]["value"]>("cast.tab", "cast");

export function CastView() {
  const tabs = <Segments label="Cast or poses" value={tab.value} options={TABS} onChange={(it) => (tab.value = it)} />;
  return tab.value === "poses" ? <PoseEditor tabs={tabs} /> : <Company tabs={tabs} />;
}
