import { thumbnailAddress } from "../api/client";
import type { Catalogue } from "../api/types";
import { Choice } from "../ui/Choice";

interface Props {
  maps: Catalogue["maps"];
  chosen: string;
  onChoose: (id: string) => void;
}

/** The built-in maps, to be chosen by their looks. */
export function Gallery({ maps, chosen, onChoose }: Props) {
  return (
    <div class="gallery">
      <Choice
        look="tiles"
        label="Built-in maps"
        value={chosen}
        options={maps
          .filter((map) => "about" in map)
          .map(({ id, name, territories }) => [
            id,
            <span key={id}>
              <img src={thumbnailAddress(id)} alt="" loading="lazy" />
              <b>{name}</b>
              <small>{territories} territories</small>
            </span>,
          ])}
        onChange={onChoose}
      />
    </div>
  );
}
