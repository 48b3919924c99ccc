// The studio's key comes in the address that it prints. It is taken out of there, so that no screenshot or bookmark has it.

import { remembered } from "../ui/remembered";

const address = new URL(location.href);
export const key = remembered("key", "");

const given = address.searchParams.get("token");
if (given) {
  key.value = given;
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
